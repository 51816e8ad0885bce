"""Diagnostics through structlog. They are off until asked for, and cost no import until then."""

import sys
from typing import Any, Literal

_logger: Any = None


def configure(style: Literal["text", "json"] | None) -> None:
    """Write diagnostics to standard error in this style, or with None, stop."""
    global _logger
    if style is None:
        _logger = None
        return
    import structlog

    render: Any = structlog.processors.JSONRenderer()
    if style == "text":
        render = structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "event"])
    _logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            render,
        ],
    )


def info(event: str, **facts: object) -> None:
    """Never pass a line, a name from the game or a token: they may be secret."""
    if _logger is not None:
        _logger.info(event, **facts)


def warning(event: str, **facts: object) -> None:
    if _logger is not None:
        _logger.warning(event, **facts)
