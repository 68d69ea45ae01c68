"""What is kept between runs: settings, databases and a team's conventions."""
