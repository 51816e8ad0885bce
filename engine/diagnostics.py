"""Diagnostics, through structlog. It is imported only when somebody is listening, which keeps start-up quick."""

import logging
import sys
from typing import Any, Literal


def configure(style: Literal["text", "json"]) -> None:
    """Write diagnostics to standard error. This is for fatelog's own command line: a host program has its own."""
    import structlog
    from structlog import processors as steps

    logfmt = steps.LogfmtRenderer(key_order=["timestamp", "level", "event"])
    render: Any = logfmt if style == "text" else steps.JSONRenderer()
    structlog.configure(
        [steps.add_log_level, steps.TimeStamper("iso"), steps.format_exc_info, render],
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )


def warn(event: str, message: str) -> None:
    """Something that whoever keeps the store must hear. With nothing configured, it reaches standard error."""
    if _uses_structlog():
        Log().warning(event, message=message)
    else:
        _STANDARD.warning(message)


def _uses_structlog() -> bool:
    return bool(getattr(sys.modules.get("structlog"), "is_configured", bool)())


class Log:
    """A logger with bound context. Never give it a line, a name from the game or a token: they may be secret.

    It follows the host program's structlog configuration, or failing that, its `logging` one for "fatelog".
    """

    def __init__(self, **context: object) -> None:
        self._context = context

    def info(self, event: str, **facts: object) -> None:
        self._write(logging.INFO, event, facts)

    def warning(self, event: str, **facts: object) -> None:
        self._write(logging.WARNING, event, facts)

    def error(self, event: str, error: BaseException) -> None:
        """A fault in fatelog. With nothing configured, it reaches standard error."""
        self._write(logging.ERROR, event, {"exc_info": error})

    def _write(self, level: int, event: str, facts: dict[str, object]) -> None:
        if _uses_structlog():
            sys.modules["structlog"].get_logger("fatelog").bind(**self._context).log(level, event, **facts)
        elif _STANDARD.isEnabledFor(level) and (level >= logging.ERROR or _STANDARD.hasHandlers()):
            from structlog import processors as steps
            from structlog import wrap_logger

            chain: Any = [steps.format_exc_info, steps.KeyValueRenderer(key_order=["event"])]
            wrap_logger(_STANDARD, chain, **self._context).log(level, event, **facts)  # type: ignore[arg-type]


_STANDARD = logging.getLogger("fatelog")
