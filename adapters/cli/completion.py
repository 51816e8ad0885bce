"""Shell completion."""

import click
from click.shell_completion import get_completion_class

from .session import Session, command


@command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(session: Session, shell: str) -> None:
    """Print the script that sets up completion: eval "$(fatelog completion bash)"."""
    writer = get_completion_class(shell)
    assert writer
    root = click.get_current_context().find_root().command
    click.echo(writer(root, {}, "fatelog", "_FATELOG_COMPLETE").source())
