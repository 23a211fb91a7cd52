import hashlib
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from pyramid_host._flash import image
from pyramid_host._flash.report import Report
from pyramid_host._system.errors import DeviceError, InputError

from .boards import image_bytes

PINNED = bytes(range(256)) * 1000


class Downloads(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(PINNED)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """An HTTPS server that the system trusts, while Python, as from python.org on a Mac, trusts nobody."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "system.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    with HTTPServer(("127.0.0.1", 0), Downloads) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.status, server.body = 0, 200, PINNED
        monkeypatch.setattr(image, "URL", f"https://127.0.0.1:{server.server_port}/image.bin")
        monkeypatch.setattr(image, "SHA256", hashlib.sha256(PINNED).hexdigest())
        monkeypatch.setattr(image, "user_cache_path", lambda *_, **__: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_the_image_is_downloaded_once_and_again_if_the_copy_is_damaged(server, tmp_path):
    image.download(Report())
    path = tmp_path / "cache" / "image.bin"
    assert image.download(Report()).data == PINNED and server.requests == 1
    path.write_bytes(PINNED[:-1])
    image.download(Report())
    assert path.read_bytes() == PINNED and server.requests == 2


@pytest.mark.parametrize("body", [PINNED[::-1], PINNED[:5000]], ids=["altered", "cut short"])
def test_a_download_with_the_wrong_hash_is_not_kept(server, tmp_path, body):
    server.body = body
    with pytest.raises(DeviceError, match="SHA-256"):
        image.download(Report())
    assert not (tmp_path / "cache").exists()


def test_a_server_that_the_system_does_not_trust_is_refused(server, tmp_path):
    trustme.CA().cert_pem.write_to_path(tmp_path / "system.pem")
    with pytest.raises(DeviceError, match="certificate.*--image"):
        image.download(Report())
    assert server.requests == 0


def test_a_failed_download_suggests_the_image_option(server):
    server.status, server.body = 404, b""
    with pytest.raises(DeviceError, match="404.*--image"):
        image.download(Report())


def test_the_pinned_file_is_taken_silently_and_another_release_with_a_note(server, tmp_path, capsys):
    path = tmp_path / "own.bin"
    path.write_bytes(PINNED)
    assert image.from_file(path, Report()).version == image.VERSION
    assert not capsys.readouterr().out
    path.write_bytes(image_bytes("1.27.0"))
    assert image.from_file(path, Report()).version == "1.27.0"
    assert "not the pinned" in capsys.readouterr().out


BAD_FILES = {
    "empty": b"",
    "a web page": b"<html>MicroPython v1.29.0</html>",
    "cut short": image_bytes()[:-200],
    "no digest": image_bytes()[:-32],
    "damaged": image_bytes().replace(b"bootloader", b"bootloadex", 1),
    "another chip": image_bytes(chip_id=9),
    "too old": image_bytes("1.19.1"),
    "over the saves": image_bytes() + bytes(0x200000),
}


@pytest.mark.parametrize("fault", BAD_FILES)
def test_a_file_that_is_no_whole_image_is_refused(tmp_path, fault):
    (tmp_path / "own.bin").write_bytes(BAD_FILES[fault])
    with pytest.raises(InputError, match="own.bin"):
        image.from_file(tmp_path / "own.bin", Report())
