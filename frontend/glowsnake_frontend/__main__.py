"""Where the `glowsnake` command starts."""

import gc
import os
import sys

from glowsnake_frontend import WORKER_FLAG


def main() -> None:
    if sys.argv[1:] == [WORKER_FLAG]:
        from glowsnake_frontend.render.icons.raster_worker import serve

        return serve()
    # Start-up makes many objects and little garbage. Collecting would take a tenth of its time.
    gc.set_threshold(50_000)
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # it would search every package for some
    try:
        from glowsnake_frontend import cli
    except KeyboardInterrupt:
        raise SystemExit(1) from None
    gc.freeze()  # modules last as long as the process, so no collection need look at them
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
