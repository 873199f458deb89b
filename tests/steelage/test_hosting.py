"""Set-ups that need neither PostgreSQL nor Redis to be running. The rest are in tests/cluster."""

import re
import subprocess
import sys

from tests.server import ROOT, Server


def test_the_documented_set_up_passes_the_deployment_checks(tmp_path):
    documented = re.findall(r"^(STEELAGE_(?!DATA)\w+)=(.+)$", (ROOT / "docs" / "hosting.md").read_text(), re.MULTILINE)
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    environment = Server(tmp_path).environment | dict(documented)
    checked = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "no issues (1 silenced)" in checked.stdout, checked.stderr


def test_several_workers_without_redis_are_refused(tmp_path):
    refused = Server(tmp_path).run("serve", "--port", "0", "--workers", "2")
    assert (refused.returncode, refused.stderr[:27]) == (1, "Several workers need Redis,")
