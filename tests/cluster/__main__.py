"""Run a module beside a new PostgreSQL and Redis: python -m tests.cluster MODULE [ARGUMENT …]

python -m tests.cluster pytest tests/cluster
python -m tests.cluster tests.benchmarks load --tables 100 --workers 2
"""

import os
import subprocess
import sys

from tests.cluster import services

if __name__ == "__main__":
    if not (arguments := sys.argv[1:]):
        sys.exit(__doc__)
    services.install()
    os.environ["PATH"] = services.search_path()
    # A benchmark must wait for the disk, as a real server does.
    with services.Postgres(durable=arguments[0] != "pytest") as postgres, services.Redis() as redis:
        os.environ.update(
            DATABASE_URL=services.new_database(postgres.url),
            REDIS_URL=redis.url,
            STEELAGE_TEST_POSTGRES=postgres.url,
            STEELAGE_TEST_REDIS=redis.url,
            STEELAGE_TEST_POSTGRES_PID=str(postgres.process.pid),
            STEELAGE_TEST_REDIS_PID=str(redis.process.pid),
        )
        sys.exit(subprocess.run([sys.executable, "-m", *arguments]).returncode)
