"""Fixtures that run a test on SQLite and on PostgreSQL."""

import os
import secrets

import pytest
import sqlalchemy
from chat import Chat

POSTGRESQL = pytest.param("postgresql", marks=[pytest.mark.slow, pytest.mark.postgresql])


@pytest.fixture(params=["sqlite", POSTGRESQL])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/games.db"
        return
    server = os.environ.get("TABLETOP_POSTGRES")
    if not server:
        pytest.skip("hosting on PostgreSQL. To run them, set TABLETOP_POSTGRES to a server's URL.")
    engine, schema = sqlalchemy.create_engine(server), f"test_{secrets.token_hex(6)}"
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
    own = engine.url.update_query_dict({"options": f"-csearch_path={schema}"})
    yield own.render_as_string(hide_password=False)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


@pytest.fixture
def chat(url, caplog):
    chat = Chat(url)
    yield chat
    chat.host.close()
    assert chat.may_log or not caplog.get_records("call")
