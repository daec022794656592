"""Behind a proxy: the app's own answers, and a real nginx with the manual's configuration."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
import segno
from browsing import PHONE
from playwright.sync_api import expect
from serving import Serve, eventually
from support import ROOT

OPEN = {"game": "black-cat", "name": "Ann"}
PUNYCODE = "xn--spielpltze-w5a.example"


@pytest.mark.parametrize("host", ["app:8000", "app.internal:8000", "10.0.0.5", "games.example"])
def test_links_bear_the_address_whatever_the_proxy_calls_the_server(site, host):
    here = site(address="https://games.example:443/play")
    headers = {"host": host, "origin": "https://games.example"}
    table = here.http.post("tables", json=OPEN, headers=headers).json()["table"]
    about = here.http.get("about", headers=headers)
    assert about.json()["address"] == "https://games.example/play/"
    assert " wss://games.example" in about.headers["content-security-policy"]
    drawn = segno.make_qr(f"https://games.example/play/tables/{table}").svg_inline(scale=6)
    modules = re.search(r' d="([^"]+)"', drawn)[1]
    assert modules in here.http.get(f"tables/{table}/qr", headers=headers).text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Spielplätze.example", PUNYCODE),
        (PUNYCODE, PUNYCODE),
        ("straße.example", "xn--strae-oqa.example"),
    ],
)
def test_an_address_works_as_typed_and_as_punycode(site, typed, sent):
    http = site(address=f"https://{typed}/für uns/").http
    headers = {"host": sent, "origin": f"https://{sent}"}
    assert http.post("tables", json=OPEN, headers=headers).status_code == 201
    assert http.get("about", headers=headers).json()["address"] == f"https://{sent}/f%C3%BCr%20uns/"


def test_a_refusal_asks_for_the_address_only_if_none_was_given(site):
    told = site(address="https://games.example/").http.get("about", headers={"host": "a.example"})
    headers = {"host": "app:8000", "origin": "https://games.example"}
    untold = site().http.post("tables", json=OPEN, headers=headers)
    assert ("--address" in told.text, "Host $host" in told.text) == (False, True)
    assert "--address" in untold.text


@pytest.mark.parametrize(
    ("path", "way"),
    [
        ("about/?language=de", "../about?language=de"),
        ("tables/abc/", "../abc"),
        ("tables/abc/record/", "../record"),
        ("x/%2F%2Felsewhere.example/", "../elsewhere.example"),
    ],
)
def test_a_last_slash_leads_on_within_the_prefix(site, path, way):
    assert site().http.get(path).headers["location"] == way


@contextmanager
def nginx(folder, change=lambda text: text):
    """The address of `serve` behind the manual's nginx, and that server."""
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        pytest.skip("a real proxy. To run them, put nginx and openssl on PATH.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"https://spielplätze.example:{port}/play/"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -days 1"
    files = ["-out", folder / "example.org.pem", "-keyout", folder / "example.org.key"]
    subprocess.run([*certify.split(), *files], check=True, capture_output=True)
    manual = (ROOT / "docs" / "running-a-host.md").read_text("utf-8")
    shown = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    with Serve(folder, "--address", address) as server:
        own = change(shown).replace("listen 443", f"listen 127.0.0.1:{port}")
        own = own.replace("/etc/ssl", str(folder)).replace(":8000", f":{server.port}")
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        paths = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
            f"http {{ access_log off; {paths} {own} }}"
        )
        with subprocess.Popen([program, "-c", folder / "nginx.conf"]) as proxy:
            try:
                eventually((folder / "pid").exists)
                yield address, server
            finally:
                proxy.terminate()


def by_name(text):
    """So that nginx sends `Host: app.internal`."""
    upstream = "upstream app.internal { server 127.0.0.1:8000; }"
    return upstream + text.replace("http://127.0.0.1:8000", "http://app.internal")


@pytest.mark.slow
@pytest.mark.parametrize("change", [str, by_name], ids=["as shown", "by name"])
def test_two_browsers_play_through_nginx_with_tls_and_a_prefix(person, tmp_path, change):
    ann, bo = (person(PHONE, ignore_https_errors=True) for _ in range(2))
    with nginx(tmp_path, change) as (address, server):
        link = ann.open(address.removesuffix("/"), "black-cat", "Ann")
        assert link.startswith(f"{address.replace('spielplätze.example', PUNYCODE)}tables/")
        bo.join("Bo", f"{link}/")
        assert bo.page.url == link
        ann.add_bots(1)
        ann.press(ann.key("start"))
        expect(bo.page.locator(".bar p")).to_have_text("Waiting for Ann.")
        ann.page.goto("about:blank"), bo.page.goto("about:blank")
        assert server.log.read_text() == ""


@pytest.mark.slow
def test_a_proxy_that_drops_websockets_is_named_on_the_page_and_in_the_log(person, tmp_path):
    ann = person(PHONE, ignore_https_errors=True)
    with nginx(tmp_path, lambda text: re.sub(r".*pgrade.*", "", text)) as (address, server):
        ann.page.goto(address)
        ann.key("name").fill("Ann")
        ann.press(ann.page.locator('[data-game="black-cat"] button'))
        expect(ann.page.locator("main")).to_contain_text("WebSockets do not get through")
        assert server.log.read_text().count("Upgrade and Connection") == 1
        ann.page.goto("about:blank")
    assert all("426" in error for error in ann.errors)
    ann.errors.clear()
