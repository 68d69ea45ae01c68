"""One function for each request that does work. They only connect the protocol to the analysis packages."""
