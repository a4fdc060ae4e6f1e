"""A container's health check: `python -m admin_site.probe PORT`. It starts without Django."""

import sys
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException


def main(port: str) -> None:
    try:
        connection = HTTPConnection("127.0.0.1", int(port), timeout=8)
        connection.request("GET", "/readyz")
        answer = connection.getresponse()
        print(answer.read().decode().strip())
    except (OSError, HTTPException) as error:
        sys.exit(f"No answer on port {port}: {error}")
    sys.exit(answer.status != HTTPStatus.OK)


if __name__ == "__main__":
    main(*sys.argv[1:])
