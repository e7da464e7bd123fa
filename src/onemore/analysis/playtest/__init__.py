"""The playtest lab: an adventure or a script played many times on the rules' own code.

A `request` (or, for a Forecast, `ahead` or `routes`) makes a `plans.Plan`. `playing` plays it once,
`running` and `tally` many times, and `report` turns the counts into plain data, which `words`,
`overview`, `terminal` and `page` draw. `knobs` and `turning` change an adventure's plan, and
`keeping` lets the changed one go on from the runs of the first. What is particular to a ruleset
comes through `declared`.
"""
