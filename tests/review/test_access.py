"""Who gets in, and how the command starts and stops."""

import re
import socket

import psutil

from tests.support.review import BOB, TA, command, report, score

MARK = {"key": "score:clear", "number": "1"}


def test_nothing_is_served_without_the_token(ada, ben):
    for home in ("/", "/" + "0" * 32 + "/", ada.home[:-2] + "/", ben.home, "/%C3%A9/"):
        for path in ("", "1", "1/marks", "1/report", "next", "review.js"):
            answer = ada.request(home + path)
            assert answer.status in (403, 404, 308)
            assert "greet" not in answer.text
    assert ada.request(f"{ben.home}1/marks", "{}").status == 403


def test_other_sites_are_refused_even_with_the_token(ada, out):
    for headers in (
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "iframe"},
    ):
        assert ada.request("1", **headers).status == 403
        assert ada.try_saving(BOB, MARK, **headers).status == 403
    assert report(out, "bob")["score"] == 5


def test_a_tunnel_from_another_port_and_a_link_in_a_message_work(ada):
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert ada.try_saving(BOB, MARK, **tunnel).status == 200
    assert ada.request("next", **tunnel).headers["Location"] == f"{ada.home}1"
    assert ada.request(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200


def test_the_page_may_load_nothing_from_elsewhere_and_run_nothing_inline(ada):
    headers = ada.request("1").headers
    policy = dict(each.split(" ", 1) for each in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy.pop("img-src") == "'self' data:"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert headers["Referrer-Policy"] == "no-referrer"


def test_a_pdf_is_at_an_address_that_opens_nothing_else(ada, regrade):
    regrade({"bob/plan.html": b"%PDF-1.4\n<script>alert(1)</script>"})
    address = re.search('<iframe src="([^#]*)', ada.open(BOB))[1]
    answer = ada.request(address)
    assert answer.headers["Content-Type"] == "application/pdf"
    assert answer.headers["X-Content-Type-Options"] == "nosniff"
    assert ada.home not in address
    ticket = address.split("/")[2]
    assert ada.request(f"/files/{ticket}/1/0").status == 403
    assert ada.request(f"/{ticket}/").status == 403
    assert ada.request(f"/files/{ticket}/{BOB}/9").status == 404


def test_the_command_listens_on_loopback_signs_for_each_ta_and_stops_cleanly(out):
    with command(out, "--as", "Ada", "--as", "Ben Ng", "--hide-names") as (process, _):
        name, address = process.stdout.readline().strip().split(": ")
        listening = psutil.Process(process.pid).net_connections()
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        ben = TA(address)
        assert "bob" not in ben.request().text
        ben.save(BOB, "comment:a", text="Neat", number="-1")
        process.terminate()
        assert process.wait() == 0
    assert report(out, "bob")["comments"][0]["by"] == name == "Ben Ng"
    assert score(out, "bob") == "4"


def test_a_wrong_call_gets_its_remedy(run_grader, out, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, remedy in (
            ([tmp_path], "Give the --out of `grader grade`"),
            ([out, "--as", " "], "Give a name"),
            ([out, "--port", taken.getsockname()[1]], "Try another --port"),
        ):
            done = run_grader("review", *arguments)
            assert (done.returncode, remedy in done.stderr) == (2, True), done.stderr
