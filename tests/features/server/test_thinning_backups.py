"""Which automatic backups are kept."""

from datetime import datetime, timedelta

from rookready.features.server.backup.folders import Backup, backups_in, thin_out, worth_keeping

START = datetime.fromisoformat("2025-01-01 03:00")


def kept_after(times, kept=(), is_before_upgrade=False):
    """Makes a backup at each time, and thins out after each as the server does."""
    kept = set(kept)
    for time in times:
        newest = Backup(max((each.number for each in kept), default=0) + 1, time, is_before_upgrade)
        kept = worth_keeping({*kept, newest})
        assert newest in kept
    return kept


def daily(first, days):
    return [first + timedelta(days=day) for day in range(days)]


def days_of(backups):
    return [f"{backup.made_at:%Y-%m-%d}" for backup in sorted(backups)]


def test_two_years_leave_seven_days_five_weeks_and_twelve_months():
    months = [f"2026-{month:02}-01" for month in range(1, 13)]
    mondays = ["2026-11-30", "2026-12-07", "2026-12-14", "2026-12-21"]
    days = [f"2026-12-{day}" for day in range(25, 32)]
    assert days_of(kept_after(daily(START, 730))) == sorted(months + mondays + days)


def test_a_long_pause_costs_no_more_than_a_day_would():
    before = kept_after(daily(START, 60))
    after = kept_after([START + timedelta(days=2000)], before)
    assert len(before - after) <= 2
    assert set(sorted(before)[-6:]) <= after


def test_a_wrong_clock_neither_empties_the_folder_nor_leaves_a_backup_for_ever():
    before = kept_after(daily(START, 60))
    for year in (1980, 2099):
        with_a_wrong_one = kept_after([START.replace(year=year)], before)
        assert set(sorted(before)[-6:]) <= with_a_wrong_one
        later = kept_after(daily(START + timedelta(days=61), 400), with_a_wrong_one)
        assert year not in {backup.made_at.year for backup in later}


def test_backups_made_after_a_mistake_leave_the_one_from_that_morning():
    kept = kept_after([START + timedelta(hours=hour) for hour in range(10)])
    assert [backup.number for backup in sorted(kept)] == [1, 8, 9, 10]


def test_an_erased_name_lasts_until_twelve_more_months_have_a_backup():
    before = kept_after(daily(START, 14))
    upgrade = Backup(15, START + timedelta(days=14), is_before_upgrade=True)
    to_the_years_end = kept_after(daily(START + timedelta(days=15), 350), {*before, upgrade})
    assert upgrade in to_the_years_end
    assert days_of(to_the_years_end)[-1] == "2025-12-31"
    assert days_of(kept_after([START.replace(year=2026)], to_the_years_end))[0] == "2025-02-01"


def test_other_files_are_left_alone(tmp_path):
    ours = [Backup(number, START).name for number in range(1, 7)]
    others = ["club.zip", "rookready-mine.zip", "rookready-2025-13-45-030000-no2.zip", f"{ours[1]}.txt"]
    for name in ours + others:
        (tmp_path / name).touch()
    thin_out(tmp_path)
    assert [backup.number for backup in backups_in(tmp_path)] == [6, 5, 4, 1]
    assert all((tmp_path / name).exists() for name in others)
