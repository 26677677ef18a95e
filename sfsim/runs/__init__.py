"""Playing many games into a folder of Parquet, and reading it back.

`plan.make_plan` checks what to play, `play.play_run` plays it, and `stored.StoredRun` reads it.
"""
