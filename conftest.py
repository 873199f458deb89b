def pytest_addoption(parser):
    parser.addoption("--cases", metavar="DIR", help="run the <system>.jsonl files of this folder as the rules' cases")
