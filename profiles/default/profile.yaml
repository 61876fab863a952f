# Snakemake applies this profile to every run.
rerun-incomplete: true # Redo the jobs that a killed run left unfinished.
scheduler: greedy # The jobs are many and short; solving for the best order costs more than it saves.
keep-going: true # One bad cohort must not cost the other studies.
max-checksum-file-size: 0 # The ledger has the checksums; Snakemake would take them again for each output.
