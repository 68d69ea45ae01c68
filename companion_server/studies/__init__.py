"""A team's own rating studies: the survey, its answers, and the predictors that are fitted to them."""
