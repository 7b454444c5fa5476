from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("territory", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "points",
                    models.JSONField(
                        help_text="Its corners, as latitude and longitude. The last leads to the first."
                    ),
                ),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="plans", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(on_delete=models.CASCADE, related_name="+", to="territory.world"),
                ),
            ],
            options={"ordering": ("-saved_at", "-id")},
        ),
    ]
