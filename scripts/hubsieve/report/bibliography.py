"""The works that Methods may cite, by the words that cite them."""

WORKS = {
    "Anders and Huber 2010": "Anders S, Huber W. Genome Biology 11:R106 (2010).",
    "Ashburner et al. 2000": "Ashburner M et al. Nature Genetics 25:25 (2000).",
    "Barrett et al. 2013": "Barrett T et al. Nucleic Acids Research 41:D991 (2013).",
    "Benjamini and Hochberg 1995": "Benjamini Y, Hochberg Y. J R Stat Soc B 57:289 (1995).",
    "Breiman 2001": "Breiman L. Machine Learning 45:5 (2001).",
    "Chen et al. 2016": "Chen Y, Lun ATL, Smyth GK. F1000Research 5:1438 (2016).",
    "Chin et al. 2014": "Chin CH et al. BMC Systems Biology 8(S4):S11 (2014).",
    "Cox 1972": "Cox DR. J R Stat Soc B 34:187 (1972).",
    "Gillespie et al. 2022": "Gillespie M et al. Nucleic Acids Research 50:D687 (2022).",
    "Goldman et al. 2020": "Goldman MJ et al. Nature Biotechnology 38:675 (2020).",
    "Grambsch and Therneau 1994": "Grambsch PM, Therneau TM. Biometrika 81:515 (1994).",
    "Kanehisa and Goto 2000": "Kanehisa M, Goto S. Nucleic Acids Research 28:27 (2000).",
    "Knapp and Hartung 2003": "Knapp G, Hartung J. Statistics in Medicine 22:2693 (2003).",
    "Kononenko 1994": "Kononenko I. Machine Learning: ECML-94, 171 (1994).",
    "Kuleshov et al. 2016": "Kuleshov MV et al. Nucleic Acids Research 44:W90 (2016).",
    "Langfelder and Horvath 2008": "Langfelder P, Horvath S. BMC Bioinformatics 9:559 (2008).",
    "Li and Xu 2019": "Li C, Xu J. Scientific Reports 9:17283 (2019).",
    "Liberzon et al. 2011": "Liberzon A et al. Bioinformatics 27:1739 (2011).",
    "Liberzon et al. 2015": "Liberzon A et al. Cell Systems 1:417 (2015).",
    "Love et al. 2014": "Love MI, Huber W, Anders S. Genome Biology 15:550 (2014).",
    "Monti et al. 2003": "Monti S et al. Machine Learning 52:91 (2003).",
    "Muzellec et al. 2023": "Muzellec B et al. Bioinformatics 39:btad547 (2023).",
    "Mölder et al. 2021": "Mölder F et al. F1000Research 10:33 (2021).",
    "Pang et al. 2022": "Pang S et al. Cells 11:2456 (2022).",
    "Paule and Mandel 1982": "Paule RC, Mandel J. J Res Natl Bur Stand 87:377 (1982).",
    "Pons and Latapy 2005": "Pons P, Latapy M. Computer and Information Sciences, ISCIS 2005, 284.",
    "Ritchie et al. 2015": "Ritchie ME et al. Nucleic Acids Research 43:e47 (2015).",
    "Seal et al. 2023": "Seal RL et al. Nucleic Acids Research 51:D1003 (2023).",
    "Simon et al. 2011": "Simon N et al. Journal of Statistical Software 39(5):1 (2011).",
    "Smyth 2004": "Smyth GK. Stat Appl Genet Mol Biol 3:3 (2004).",
    "Subramanian et al. 2005": "Subramanian A et al. PNAS 102:15545 (2005).",
    "Szklarczyk et al. 2023": "Szklarczyk D et al. Nucleic Acids Research 51:D638 (2023).",
    "Tibshirani 1996": "Tibshirani R. J R Stat Soc B 58:267 (1996).",
    "Traag et al. 2019": "Traag VA, Waltman L, van Eck NJ. Scientific Reports 9:5233 (2019).",
    "Uno et al. 2011": "Uno H et al. Statistics in Medicine 30:1105 (2011).",
    "Venet et al. 2011": "Venet D, Dumont JE, Detours V. PLoS Comput Biol 7:e1002240 (2011).",
    "Weinstein et al. 2013": "Weinstein JN et al. Nature Genetics 45:1113 (2013).",
}


def works_cited(text: str) -> list[str]:
    """Whether as (Cox 1972) or as Cox (1972)."""
    bare = text.replace("(", "")
    return [work for short, work in WORKS.items() if short in bare]
