"""Where the `glowsnake` command starts."""

import gc


def main() -> None:
    # Starting makes many objects and little garbage, and collecting would take a tenth of it.
    gc.set_threshold(50_000)
    from glowsnake_frontend import cli

    cli.main()


if __name__ == "__main__":
    main()
