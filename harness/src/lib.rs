//! Campaigns, judging, shrinking and fixtures for any problem.
