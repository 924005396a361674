"""From a plan to a campaign: the list, the exports, the test that proves it."""
