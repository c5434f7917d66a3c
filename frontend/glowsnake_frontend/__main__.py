"""Where the `glowsnake` command starts."""

import gc


def main() -> None:
    # Start-up makes many objects and little garbage. Collecting would take a tenth of its time.
    gc.set_threshold(50_000)
    from glowsnake_frontend import cli

    cli.main()


if __name__ == "__main__":
    main()
