import socket

from steelage.body_limit import MAX_BYTES


def test_a_request_that_is_too_large_is_refused_before_it_is_read(port):
    with socket.create_connection(("127.0.0.1", port), timeout=20) as connection:
        connection.sendall(
            f"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {MAX_BYTES + 1}\r\n\r\n".encode()
        )
        assert connection.recv(12) == b"HTTP/1.1 413"
