"""Tell whether a connection comes from another account on this computer. Only Linux says who owns a socket."""

import os
import sys
from pathlib import Path

_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
_LOCAL, _REMOTE, _STATE, _UID = 1, 2, 3, 7
_ESTABLISHED = "01"


def is_from_another_account(client_port: int, server_port: int) -> bool:
    """Whether the socket between these ports is neither this user's nor root's, who can read any file anyway.

    One that has hung up has no owner any more, and so counts as another's.
    """
    if sys.platform != "linux":
        return False
    client, server = f"{client_port:04X}", f"{server_port:04X}"
    rows = [line.split() for table in _TABLES if table.exists() for line in table.read_text().splitlines()[1:]]
    ends = [row for row in rows if {row[_LOCAL][-4:], row[_REMOTE][-4:]} == {client, server}]
    owners = {row[_UID] for row in ends if row[_STATE] == _ESTABLISHED}
    return bool(rows) and not (owners and owners <= {"0", str(os.getuid())})
