import assert from "node:assert/strict";
import { test } from "node:test";
import { noiseAmong, polarRoute } from "../../static/js/atlas/picking.js";
import { sportsInHealthData } from "../../static/js/atlas/sports.js";

test("routes are plans only beside Strava's list", () => {
  assert.equal(noiseAmong(["export/activities.csv"])("export/routes/1.gpx"), true);
  assert.equal(noiseAmong(["export/activities.csv"])("export/activities/1.gpx"), false);
  assert.equal(noiseAmong([])("routes/1.gpx"), false);
  assert.equal(noiseAmong([])("__MACOSX/._1.gpx"), true);
});

test("of a Polar session only the route is left, and nothing of one that has none", () => {
  const recordedRoute = [{ dateTime: "2020-05-01T08:00:00", latitude: 1, longitude: 2 }];
  const session = (route) => JSON.stringify({ weight: 70, exercises: [{ samples: { heartRate: [{ value: 150 }], recordedRoute: route } }] });
  assert.deepEqual(JSON.parse(polarRoute(session(recordedRoute))), { exercises: [{ samples: { recordedRoute } }] });
  assert.equal(polarRoute(session([])), null);
  const newer = { id: "private", sport: { id: "2" }, routes: { route: { wayPoints: [{ latitude: 1 }] } } };
  assert.deepEqual(JSON.parse(polarRoute(JSON.stringify({ exercises: [newer] }))), { exercises: [{ sport: "2", routes: newer.routes }] });
});

test("Apple's workouts are found wherever the stream is cut", async () => {
  const workout = (sport, file) => `<Workout workoutActivityType="${sport}"><FileReference path="/workout-routes/${file}"/></Workout>`;
  const bytes = new TextEncoder().encode(workout("Running", "a.gpx") + "<Record/>".repeat(99) + workout("Cycling", "b.gpx"));
  for (const size of [1, 7, 100, 5000]) {
    const found = [];
    const writer = sportsInHealthData((pair) => found.push(pair)).getWriter();
    for (let at = 0; at < bytes.length; at += size) await writer.write(bytes.subarray(at, at + size));
    assert.deepEqual(found, [["a.gpx", "Running"], ["b.gpx", "Cycling"]]);
  }
});
