"""The whole way: a proposal goes out, and its card gains what the probes found."""

from tests.stage import eventually


async def test_a_card_gains_its_impact_and_nothing_has_run(stage, postgres, monkeypatch):
    monkeypatch.setattr("gateway.previews.SECONDS", 60)  # For a loaded machine.
    postgres.sql("CREATE TABLE orders AS SELECT generate_series(1, 40) AS id; ANALYZE orders")
    (stage.workspace / "old.log").write_text("12345")
    await stage.start(terminal={"env": postgres.env})

    card = await stage.propose("psql -c 'TRUNCATE orders' && rm old.log")

    await eventually(lambda: "hits about 40 rows" in card.text and "removes 1 file, 5 bytes" in card.text)
    assert postgres.sql("SELECT count(*) FROM orders") == "40"
    assert (stage.workspace / "old.log").exists()
