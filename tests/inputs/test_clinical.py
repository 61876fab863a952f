"""Clinical tables as GDC, TCGA and cBioPortal give them. The patients are invented."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubsieve.cohorts.follow_up import outcomes
from hubsieve.files import store
from hubsieve.files.tables import find_column, read_table
from hubsieve.messages import InputError
from support.cohorts import read_written, write_files

A, B, C = (f"TCGA-ZZ-000{n}" for n in (1, 2, 3))
MONTH = 365.25 / 12


def read(folder, tables, samples_of_matrix=(f"{A}-01", f"{B}-01", f"{C}-01"), **cohort):
    matrix = pd.DataFrame(7.5, ["TP53", "MYC"], list(samples_of_matrix)).to_csv()
    return read_written(folder, {"m.tsv": matrix, **tables}, scale="log2", **cohort)


def found(cohort, endpoint="OS"):
    return outcomes(cohort.survival, endpoint, "X")[["time", "event"]].round(6).to_numpy().tolist()


GDC = f"""\
project.project_id¦cases.case_id¦cases.submitter_id¦demographic.days_to_death¦demographic.gender\
¦demographic.submitter_id¦demographic.vital_status¦diagnoses.ajcc_pathologic_stage\
¦diagnoses.days_to_last_follow_up¦diagnoses.diagnosis_is_primary_disease¦treatments.treatment_type
P¦u1¦{A}¦400¦male¦{A}_d¦Dead¦Stage IV¦'--¦false¦Surgery
P¦u1¦{A}¦400¦male¦{A}_d¦Dead¦Stage II¦310.0¦true¦Radiation
P¦u1¦{A}¦400¦male¦{A}_d¦Dead¦Stage II¦310.0¦true¦Pharmaceutical
P¦u2¦{B}¦'--¦female¦{B}_d¦Alive¦Stage I¦{{}}¦true¦Radiation
P¦u3¦{C}¦'--¦female¦{C}_d¦Not Reported¦'--¦700¦true¦Radiation
"""
GDC_VISITS = f"""\
cases.case_id¦cases.submitter_id¦follow_ups.days_to_follow_up¦follow_ups.timepoint_category
u2¦{B}¦1500¦Last Contact
u2¦{B}¦200¦Follow-up
u1¦{A}¦400¦Last Contact
"""
BIOTAB = """\
bcr_patient_uuid¦bcr_patient_barcode¦vital_status¦last_contact_days_to¦death_days_to
bcr_patient_uuid¦bcr_patient_barcode¦vital_status¦days_to_last_followup¦days_to_death
CDE_ID:¦CDE_ID:2003301¦CDE_ID:5¦CDE_ID:3008273¦CDE_ID:3165475
"""
SOURCES = {
    "GDC": [GDC.format(1500)],
    "GDC with its follow-up table": [GDC.format("'--"), GDC_VISITS],
    "TCGA's patient and follow-up tables": [
        BIOTAB + f"u1¦{A}¦Alive¦90¦[Not Applicable]\nu2¦{B}¦Alive¦30¦[Not Applicable]\n",
        BIOTAB + f"u1¦{A}¦Dead¦[Not Available]¦400\nu1¦{A}¦Alive¦350¦[Not Applicable]\n"
        f"u2¦{B}¦Alive¦1500¦[Not Applicable]\nu2¦{B}¦[Not Available]¦[Completed]¦[Not Available]\n",
    ],
    "Firehose, patients in columns": [
        f"Hybridization REF¦{A.lower()}¦{B.lower()}\nComposite Element REF¦value¦value\n"
        "vital_status¦1¦0\ndays_to_death¦400¦NA\ndays_to_last_followup¦NA¦1500\n"
    ],
    "Xena's GDC hub": [
        "sample¦vital_status.demographic¦days_to_death.demographic¦days_to_last_follow_up.diagnoses"
        f'¦note\n{A}-01A¦Dead¦400.0¦¦"a ""b""\n¦c"\n{B}-01A¦Alive¦¦1500.0¦\n'
    ],
    "cBioPortal's web download": [
        "Study ID¦Patient ID¦Sample ID¦Overall Survival (Months)¦Overall Survival Status\n"
        f"s¦{A}¦{A}-01¦{400 / MONTH}¦1:DECEASED\ns¦{B}¦{B}-01¦{1500 / MONTH}¦0:LIVING\n"
    ],
    "time and status in two tables": [
        f"patient¦days\n{A}¦400\n{B}¦1500\n",
        f"patient¦status\n{A}¦dead\n{B}¦alive\n{C}¦Unknown\n",
    ],
    "OS as the time": [f"patient¦OS¦OS_event\n{A}¦400¦1\n{B}¦1500¦0\n"],
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("source", SOURCES)
def test_clinical_tables_work_as_downloaded(source, order, tmp_path):
    tables = {f"{n}.tsv": text for n, text in enumerate(SOURCES[source])}
    names = list(tables)[::order]
    assert found(read(tmp_path, tables, survival=names)) == [[400, 1], [1500, 0]]
    assert found(read(tmp_path, tables, samples=names, survival=True)) == [[400, 1], [1500, 0]]


def test_gdcs_fields_are_those_of_the_primary_diagnosis(tmp_path, caplog):
    samples = read(tmp_path, {"c.tsv": GDC.format(1500)}, samples="c.tsv").samples
    assert samples[find_column(samples, "ajcc_pathologic_stage")].tolist() == [
        "Stage II",
        "Stage I",
        "",
    ]
    assert samples["treatments.treatment_type"].tolist() == ["", "Radiation", "Radiation"]
    assert not [record for record in caplog.records if record.levelname == "WARNING"]


@pytest.mark.parametrize("order", [1, -1])
def test_cbioportals_patient_table_joins_through_its_sample_table(order, tmp_path):
    tables = {
        "p.txt": "#Patient ID¦Sex¦Status¦Months¦Relapse¦Months\n"
        "#STRING¦STRING¦STRING¦NUMBER¦STRING¦NUMBER\n"
        "PATIENT_ID¦SEX¦OS_STATUS¦OS_MONTHS¦DFS_STATUS¦DFS_MONTHS\n"
        "P1¦Male¦DECEASED¦12¦Recurred/Progressed¦6\nP2¦Female¦LIVING¦24¦DiseaseFree¦24\n",
        "s.txt": "#Patient¦Sample\nPATIENT_ID¦SAMPLE_ID\nP1¦P1-a\nP1¦P1-b\nP2¦P2\n",
    }
    cohort = read(
        tmp_path, tables, ["P1-a", "P1-b", "P2"], samples=list(tables)[::order], survival=True
    )
    assert cohort.samples["patient"].tolist() == ["P1", "P1", "P2"]
    assert cohort.samples["SEX"].tolist() == ["Male", "Male", "Female"]
    assert found(cohort, "DFS") == [[182.625, 1], [182.625, 1], [730.5, 0]]


ROWS = [f"{A},350,0,350,0,I", f"{A},800,0,500,1,II", f"{A},1200,1,900,1,I", f"{B},400,0,400,0,III"]


@given(st.permutations([*ROWS, f"{B},1900,0,1900,0,iii"]))
def test_the_order_of_rows_settles_nothing(tmp_path_factory, rows):
    table = {"t.csv": "\n".join(["patient,OS.time,OS,RFS.time,RFS,stage", *rows])}
    cohort = read(tmp_path_factory.mktemp("t"), table, samples="t.csv", survival=True)
    assert found(cohort) == [[1200, 1], [1900, 0]]
    assert found(cohort, "RFS") == [[500, 1], [1900, 0]]
    assert cohort.samples["stage"].tolist() == ["", "III", ""]


@pytest.mark.parametrize("later", ["1200,alive", "1200,dead"])
def test_rows_that_contradict_a_death_are_left_out(later, tmp_path, said):
    table = {"t.csv": f"patient,days,status\n{A},400,dead\n{A},{later}\n{B},900,alive\n"}
    assert found(read(tmp_path, table, survival="t.csv")) == [[900, 0]]
    assert f"{A}-01 contradict" in said()


def test_an_endpoint_stops_only_the_study_that_asks_for_it(tmp_path):
    table = {"t.csv": f"patient,OS,OS.time,DFS,DFS.time\n{A},1,400,2,100\n{B},0,900,1,900\n"}
    store.write_tsv(read(tmp_path, table, survival="t.csv").survival, tmp_path / "survival.tsv")
    stored = store.read_tsv(tmp_path / "survival.tsv")
    assert outcomes(stored, "OS", "X")["event"].tolist() == [1, 0]
    with pytest.raises(InputError, match=r"Cohort X, DFS: t\.csv, line 2, column 'DFS'"):
        outcomes(stored, "DFS", "X")
    with pytest.raises(InputError, match="no PFI data"):
        outcomes(stored, "PFI", "X")


def test_meanings_given_for_one_column_do_not_turn_another_round(tmp_path):
    table = {"t.csv": f"patient,days,censor,PFI,PFI.time\n{A},400,0,1,100\n{B},900,1,0,900\n"}
    cohort = read(tmp_path, table, survival={"file": "t.csv", "event": 0, "censored": 1})
    assert [found(cohort), found(cohort, "PFI")] == [[[400, 1], [900, 0]], [[100, 1], [900, 0]]]


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("OS_days,OS_censor", ["400,0", "900,1"], "1 may mean an event or none"),
        ("days,alive", ["400,no", "900,yes"], "1 may mean an event or none"),
        ("days,status", ["400,1:LIVING", "900,0:LIVING"], "holds 1:LIVING"),
        ("time,status", ["355.2,0", "116.5,1", "60.1,1"], "may be days, months or years"),
        ("OS_months,OS", ["4000,0", "2500,1"], "too long to be months"),
        ("days,status", ["1.234,0", "400,1"], "thousands mark"),
        (
            "days_to_death,vital_status",
            ["400,Dead", ",Alive", ",Alive"],
            "without an event have no",
        ),
    ],
)
def test_doubt_needs_the_users_word(header, rows, message, tmp_path):
    lines = [f"{patient},{row}" for patient, row in zip((A, B, C), rows, strict=False)]
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"t.csv": "\n".join([f"patient,{header}", *lines])}, survival="t.csv")


def test_a_sample_table_without_a_header_is_refused(tmp_path):
    with pytest.raises(InputError, match="header is missing"):
        read(tmp_path, {"s.csv": f"{A}-01,I\n{B}-01,II\n{C}-01,I\n"}, samples="s.csv")


def test_lanes_that_disagree_on_the_tissue_are_refused(tmp_path):
    sheet = {"s.csv": "sample,fastq_1,tissue\nT1,a.fq,tumor\nT1,b.fq,normal\nT2,c.fq,tumor\n"}
    with pytest.raises(InputError, match="differing rows for T1, in tissue"):
        read(tmp_path, sheet, ["T1", "T2"], samples="s.csv")


@pytest.mark.parametrize(
    ("kinds", "tissue"),
    [
        (["1-01", "1-06", "2-06", "2-07", "3-06"], ["tumor", "", "tumor", "", "tumor"]),
        (["1-01", "2-01", "3-06"], ["tumor", "tumor", ""]),
        (["1-03", "2-03"], ["tumor", "tumor"]),
    ],
)
def test_metastases_count_one_a_patient_where_they_are_most_tumours(kinds, tissue, tmp_path):
    samples = read(tmp_path, {}, [f"TCGA-ZZ-000{kind}" for kind in kinds]).samples
    assert samples["tissue"].tolist() == tissue


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows", [1, 3, 30_000])
def test_labels_survive_their_encoding(encoding, rows, tmp_path):
    labels = ["±", "µg", "Müller", "45°C"] + ([] if encoding == "cp1252" else ["β", "≥65", "肿瘤"])
    for label in labels[:: 1 if rows < 9 else 6]:
        text = "sample\tx\n" + "s\ta\n" * (rows - 1) + f"last\t{label}\n"
        write_files(tmp_path, {"t": text.encode(encoding)})
        assert read_table(tmp_path / "t")["x"].iloc[-1] == label
