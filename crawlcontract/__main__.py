"""The entry point. Parser processes import it too, so it imports nothing until it runs."""

lazy from crawlcontract.cli.app import run


def main() -> None:
    run()


if __name__ == "__main__":
    main()
