"""The entry point. Parser processes import it too, so it imports nothing until it runs."""


def main() -> None:
    from crawlcontract.cli.app import run

    run()


if __name__ == "__main__":
    main()
