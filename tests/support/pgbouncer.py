"""A real, throwaway PgBouncer on loopback, in transaction mode."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support.postgres import PASSWORD, USER, free_port
from support.programs import listening, program


@contextmanager
def pooled(postgres, connections):
    """Gives a function that turns one of the server's URLs into the pooler's."""
    binary, port = program("pgbouncer"), free_port()
    with tempfile.TemporaryDirectory(prefix="fatelog-pgbouncer-") as name:
        (folder := Path(name)).chmod(0o755)
        (folder / "users").write_text(f'"{USER}" "{PASSWORD}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {folder / 'users'}\n"
            f"pool_mode = transaction\ndefault_pool_size = {connections}\nserver_round_robin = 1\n"
        )
        owner = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        with listening([binary, "--quiet", folder / "pgbouncer.ini"], port, user=owner):
            yield lambda url: url.replace(f":{postgres.port}/", f":{port}/")
