import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import pytest

from fatelog.engine.api import access
from support.server import PATIENCE, Threaded, environment, eventually

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    "bot", [[sys.executable, EXAMPLES / "bot.py"], ["sh", EXAMPLES / "bot.sh"]], ids=["py", "sh"]
)
def test_a_bot_follows_resumes_and_answers_exactly_once(bot, store, campaign, tmp_path):
    place, env = tmp_path / "place", environment(tmp_path, FATELOG_TOKEN=access.invite(campaign, "Bot")[1])

    @contextmanager
    def running(server):
        command = [*bot, f"{server.address}/api/campaigns/{quote(campaign.name)}", place]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, start_new_session=True) as process:
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def reaches(number):
        eventually(lambda: place.exists() and place.read_text().strip() == str(number))

    asked = campaign.send('Mira: say "!luck"').number
    with Threaded(store) as server, running(server):
        reaches(asked + 1)
    place.write_text(str(asked - 1))  # as if it had stopped between rolling and noting its place
    with Threaded(store) as server, running(server) as process:
        reaches(asked + 1)
        server.stop()
        campaign.send('Jun: say "!luck"')
        with Threaded(store, port=server.port):
            reaches(asked + 3)
            access.revoke(campaign, "Bot")
            assert process.wait(PATIENCE) == 1
        assert len(process.stdout.readlines()) == 4
    assert [entry.author for entry in campaign.log(asked - 1)] == ["GM", "Bot", "GM", "Bot"]
