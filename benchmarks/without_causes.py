"""The command, but for the step that gives findings their causes. It has no flag for that."""

from crawlcontract.__main__ import main
from crawlcontract.judge import judge

if __name__ == "__main__":
    judge.find_causes = lambda snapshot: []
    main()
