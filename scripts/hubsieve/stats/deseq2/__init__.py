"""DESeq2 (Love et al. 2014) by PyDESeq2 (Muzellec et al. 2023), with a compiled back end."""
