"""A plan as a course for a watch."""

from xml.sax.saxutils import escape

from trails.logbook.gpx import HEAD

from .loops import places_along
from .models import Plan


def course_of(plan: Plan) -> str:
    """A track with no times, so that nothing takes it for a run that was made."""
    points = (f'<trkpt lat="{lat:.6f}" lon="{lng:.6f}"/>\n' for lat, lng in places_along(plan.points))
    return f"{HEAD}<trk><name>{escape(plan.name)}</name><trkseg>\n{''.join(points)}</trkseg></trk>\n</gpx>\n"
