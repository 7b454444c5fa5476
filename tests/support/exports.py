"""Invented exports, laid out as each service lays out its own."""

import csv
import gzip
import io
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.samples import fit, gpx, tcx
from tests.support.strolls import START, at

SECRET = b"a private matter"
MONITORING = 32


def run_of(year, east=0, side=300, day=1, speed=3.0, every=5):
    """A square loop from its south-west corner, in May."""
    began = datetime(year, 5, 1, 8, tzinfo=UTC).timestamp() + (day - 1) * 86_400 - START
    fixes = []
    for second in range(0, round(4 * side / speed) + 1, every):
        turn, along = divmod(second * speed, side)
        x, y = [(along, 0), (side, along), (side - along, side), (0, side - along), (0, 0)][int(turn)]
        fixes.append(at(east + x, y, began + second))
    return fixes


def ending_at(fixes, time):
    return [replace(fix, time=fix.time - fixes[-1].time + time) for fix in fixes]


def archive(files):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return packed.getvalue()


def strava(run, ride, separator=","):
    csv.writer(table := io.StringIO(), delimiter=separator).writerows(
        [
            ["\ufeffAktivitäts-ID", "Datum", "Name", "Aktivitätsart", "Beschreibung", "Dateiname"],
            [1, "1 May, 8:00", "Morgens", "Lauf", f"{SECRET.decode()},\ntwo lines", "activities/11.fit.gz"],
            [2, "2 May, 19:00", "Abends", "Radfahrt", "", "activities/12.gpx"],
        ]
    )
    return archive(
        {
            "activities/11.fit.gz": gzip.compress(fit(run)),
            "activities/12.gpx": gpx(ride),
            "activities.csv": table.getvalue(),
            "routes/1.gpx": gpx(run_of(2001, east=9000)),
            "contacts.csv": SECRET,
        }
    )


def garmin(run):
    files = {"me_1.fit": fit([], file_type=MONITORING) + SECRET, "me_2.fit": fit(run)}
    folder = "DI_CONNECT/DI-Connect-Uploaded-Files"
    return archive({f"{folder}/Part1.zip": archive(files), "customer_data/customer.json": SECRET})


def apple(run, ride):
    workouts = "".join(
        f'<Workout workoutActivityType="HKWorkoutActivityType{sport}"><WorkoutRoute>'
        f'<FileReference path="/workout-routes/{name}.gpx"/></WorkoutRoute></Workout>\n'
        + f'<Record value="{SECRET.decode()}"/>\n'
        * 5000
        for sport, name in (("Running", "route_1"), ("Cycling", "route_2"))
    )
    data = f'<?xml version="1.0"?>\n<!DOCTYPE HealthData [\n]>\n<HealthData>{workouts}</HealthData>'
    files = {"workout-routes/route_1.gpx": gpx(run), "workout-routes/route_2.gpx": gpx(ride)}
    files |= {"экспорт.xml": data, "export_cda.xml": SECRET}
    return archive({f"apple_health_export/{name}": content for name, content in files.items()})


def google_fit(run):
    files = {"Aktivitäten/2020-05-01_Laufen.tcx": tcx(run), "Alle Daten/heart_rate.json": SECRET}
    return archive({f"Takeout/Google Fit/{name}": content for name, content in files.items()})


def runkeeper(run, ride):
    rows = "Activity Id,Date,Type,Notes,GPX File\na,2020,Running,,1.gpx\nb,2020,Cycling,,2.gpx\n"
    return archive({"1.gpx": gpx(run), "2.gpx": gpx(ride), "cardioActivities.csv": rows, "me.csv": SECRET})


def _local(time):
    """Three hours east of Greenwich."""
    return (datetime.fromtimestamp(time, UTC) + timedelta(hours=3)).replace(tzinfo=None).isoformat()


def old_polar_session(run, sport="RUNNING"):
    route = [{"dateTime": _local(fix.time), "latitude": fix.lat, "longitude": fix.lng} for fix in run]
    route.insert(1, {"dateTime": _local(run[0].time), "latitude": "NaN", "longitude": "NaN"})
    exercise = {"sport": sport, "timezoneOffset": 180, "samples": {"recordedRoute": route}}
    return json.dumps({"note": SECRET.decode(), "exercises": [exercise]}).encode()


def new_polar_session(run, sport="RUNNING"):
    points = [
        {"elapsedMillis": round(1000 * (fix.time - run[0].time)), "latitude": fix.lat, "longitude": fix.lng}
        for fix in run
    ]
    route = {"startTime": _local(run[0].time), "wayPoints": points}
    exercise = {"sport": {"id": {"RUNNING": "1", "CYCLING": "2"}[sport]}, "routes": {"route": route}}
    return json.dumps({"timezoneOffsetMinutes": 180, "exercises": [exercise]}).encode()


def polar(run, ride, session=old_polar_session):
    files = {"training-session-1.json": session(run), "account-data.json": SECRET}
    return archive(files | {"training-session-2.json": session(ride, "CYCLING")})
