import pytest
from hypothesis import given
from hypothesis import strategies as st

from rookready.core.events.time_control import read_time_control, stored_time_control
from rookready.sdk import Refusal


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("90+30", "90+30, classical"),
        ("10|5", "10+5, rapid"),
        ("10'+5\"", "10+5, rapid"),
        ("G/25;d5", "25 d5, rapid"),
        ("G30 d/5", "30 d5, rapid"),
        ("G/60 inc 5", "60+5, classical"),
        ("G/90;+30", "90+30, classical"),
        ("40/90+30, SD/30", "40/90+30, 30+0, classical"),
        ("40/120, 20/60, SD/30 d10", "40/120+0, 20/60+0, 30 d10, classical"),
        ("15 min + 10 sec", "15+10, rapid"),
        ("15 min. + 10 s. per move", "15+10, rapid"),
        ("25 minutes, delay 5", "25 d5, rapid"),
        ("5 + 3 sec delay", "5 d3, blitz"),
        ("1h", "60+0, classical"),
        ("30s+1", "30s+1, bullet"),
        ("0.5+0", "30s+0, bullet"),
        ("25", "25+0, rapid"),
        ("90 Min + 30 Sek", "90+30, classical"),
        ("90 Minuten plus 30 Sekunden pro Zug ab Zug 1", "90+30, classical"),
        ("40 Züge in 120 Min., Rest 30 Min.", "40/120+0, 30+0, classical"),
        ("2 Std. für 40 Züge, danach 30 Min. für den Rest der Partie", "40/120+0, 30+0, classical"),
        ("1,5 Std + 30 Sek/Zug", "90+30, classical"),
        ("90 min + 30 s/coup", "90+30, classical"),
        ("1h30 + 30s", "90+30, classical"),
        ("1h30/40 coups + 30 s par coup, puis 30 mn + 30 s", "40/90+30, 30+30, classical"),
        ("90' + 30\" por jugada", "90+30, classical"),
        ("10 minutos por jugador más 5 segundos de incremento", "10+5, rapid"),
        ("15 minuten + 10 seconden per zet", "15+10, rapid"),
        ("40 zetten in 2 uur, daarna 15 minuten", "40/120+0, 15+0, classical"),
        ("2,5+1", "150s+1, blitz"),
        ("40/90,30 min", "40/90+0, 30+0, classical"),
    ],
)
def test_clocks_are_read_as_people_write_them(typed, understood):
    control = read_time_control(typed)
    assert control.understood == understood
    assert read_time_control(str(control)) == stored_time_control(control.stored) == control


@pytest.mark.parametrize(
    ("speed", "clocks"),
    [
        ("bullet", ["2+1", "3+0", "180s"]),
        ("blitz", ["181s", "3+2", "5+5", "10+0", "G/5;d5"]),
        ("rapid", ["601s", "10+1", "25+10", "59+0", "G/10;d1", "20/30, SD/29"]),
        ("classical", ["60+0", "45+15", "30+30", "G/55;d5", "20/30, SD/30"]),
    ],
)
def test_the_boundaries_between_speeds(speed, clocks):
    assert {read_time_control(clock).clock.speed for clock in clocks} == {speed}


@pytest.mark.parametrize(
    "typed", ["", "fast", "10, 5", "10/5", "1/2+0", "5400+30", "300+3", "0+0", "5+", "10 5", "5+3+2"]
)
def test_what_cannot_be_read_is_refused_with_examples(typed):
    with pytest.raises(Refusal, match=r"like 90\+30"):
        read_time_control(typed)


@pytest.mark.slow
@given(st.text("0123456789+|/;,. gsdminc'\"", max_size=20))
def test_any_text_is_refused_or_reads_back_the_same(typed):
    try:
        control = read_time_control(typed)
    except Refusal:
        return
    assert read_time_control(str(control)) == control
