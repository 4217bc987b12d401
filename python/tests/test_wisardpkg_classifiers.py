import csv
import json
import pickle
import random

import numpy as np
import pytest

import wisard4j.wisardpkg as wp

X = [[1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 1, 1, 1, 1]]
Y = ["cold", "cold", "hot", "hot"]
THIRDS = [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
BOTH = {"cold": THIRDS, "hot": THIRDS}
NOISE = np.random.default_rng(1).integers(0, 2, (200, 9))
MODELS = [lambda **options: wp.Wisard(3, **options), lambda **options: wp.ClusWisard(3, 0.1, 10, 5, **options)]


def trained(model, *data):
    model.train(*(data or (X, Y)))
    return model


def mappings(model):
    return {label: each["mapping"] for label, each in json.loads(model.json())["classes"].items()}


@pytest.mark.parametrize("make", MODELS)
@pytest.mark.parametrize(
    "form", [list, np.array, lambda rows: np.array(rows, bool), lambda rows: np.array(rows, float)]
)
def test_takes_rows_and_labels(make, form):
    assert trained(make(), form(X), np.array(Y)).classify(form(X)) == Y


@pytest.mark.parametrize("make", MODELS)
def test_takes_a_data_set_and_answers_one_row_with_a_label(make):
    data = wp.DataSet(X, ["a::b", "a::b", "c", "c"])
    model = trained(make(), data)
    assert model.classify(data) == ["a::b", "a::b", "c", "c"]
    assert model.classify(data[0]) == "a::b"
    assert model.score(data) == 1


@pytest.mark.parametrize("make", MODELS)
def test_json_and_pickle_keep_every_answer(make, tmp_path):
    model = trained(make(returnConfidence=True, ignoreZero=True))
    kind = type(model)
    name = model.json(str(tmp_path / "model"))
    with_side_files = model.json(True, f"{tmp_path}/")
    assert ".wdpkg" in with_side_files
    for copy in [kind(model.json()), kind((tmp_path / name).read_text()), kind(with_side_files)]:
        assert copy.classify(NOISE) == model.classify(NOISE)
    assert pickle.loads(pickle.dumps(model)).json() == model.json()
    assert trained(kind(model.jsonConfig())).json() == model.json()


@pytest.mark.parametrize("make", MODELS)
def test_an_untrained_model_refuses_and_survives_json(make):
    model = make(seed=5)
    with pytest.raises(RuntimeError, match="train it first"):
        model.classify(X)
    assert trained(type(model)(model.json())).json() == trained(model).json()


@pytest.mark.parametrize("make", MODELS)
def test_a_bad_batch_changes_nothing(make):
    model = make(seed=1)
    with pytest.raises(RuntimeError, match="row 2"):
        model.train([[0, 1, 1], [0, 2, 1]], ["a", "b"])
    with pytest.raises(TypeError, match="strings"):
        model.train(X, [0, 0, 1, 1])
    assert trained(model).json() == trained(make(seed=1)).json()


@pytest.mark.parametrize("make", [*MODELS, lambda **options: wp.Discriminator(3, 9, **options)])
def test_an_unknown_keyword_is_ignored_with_a_warning(make):
    with pytest.warns(UserWarning, match="did you mean 'ignoreZero'") as warned:
        model = make(ignorezero=True, seed=1)
    assert [warning.filename for warning in warned] == [__file__]
    assert model.json() == make(seed=1).json()


def test_seeding_python_s_random_makes_models_repeat():
    def drawn():
        random.seed(7)
        return mappings(trained(wp.Wisard(3)))

    assert drawn() == drawn()


def test_models_differ_unless_given_one_seed():
    assert mappings(trained(wp.Wisard(3))) != mappings(trained(wp.Wisard(3)))
    assert mappings(trained(wp.Wisard(3, seed=4))) == mappings(trained(wp.Wisard(3, seed=4)))


def test_result_shapes():
    row = [1, 1, 1, 0, 0, 1, 0, 0, 0]
    options = {"returnConfidence": True, "returnActivationDegree": True, "returnClassesDegrees": True}
    model = trained(wp.Wisard(3, mapping=BOTH, **options))
    degrees = [{"class": "cold", "degree": 2 / 3}, {"class": "hot", "degree": 1 / 3}]
    assert model.classify([row]) == [
        {"class": "cold", "activationDegree": 2 / 3, "confidence": 0.5, "classesDegrees": degrees}
    ]
    assert json.dumps(model.rank(wp.BinInput(row))) == '{"cold": 2, "hot": 1}'
    assert model.rank(wp.DataSet([row])) == [{"cold": 2, "hot": 1}]
    assert model.getTupleSizes() == {"cold": [3, 3, 3], "hot": [3, 3, 3]}
    assert model.getMentalImages()["cold"] == [2, 2, 2, 1, 0, 0, 0, 0, 0]


def test_ways_to_decide():
    row = wp.BinInput([1, 1, 1, 0, 0, 1, 0, 0, 0])
    weighted = wp.Weighted({"cold": [0.25, 1, 0.25], "hot": [1, 1.5, 1]})
    model = trained(wp.Wisard(3, mapping=BOTH, classificationMethod=weighted))
    assert model.rank(row) == wp.Wisard(model.json()).rank(row) == {"cold": 0.5, "hot": 1.5}
    best = trained(wp.Wisard(3, mapping=BOTH, searchBestConfidence=True))
    assert best.rank(row) == {"cold": 2, "hot": 0}


def test_untraining():
    model = trained(wp.Wisard(3))
    before = model.json()
    model.train(X[:3], ["hot", "hot", "cold"])
    model.leaveOneOut(X[0], "hot")
    model.leaveMoreOut(X[1:2], ["hot"])
    model.untrain(wp.DataSet(X[2:3], ["cold"]))
    with pytest.raises(RuntimeError, match="row 2"):
        model.leaveMoreOut([X[0], X[0]], ["cold", "hot"])
    assert model.json() == before


def test_indexes_mean_what_they_did_in_each_version():
    indexes = [8, 7, 6, 2, 1, 0]
    ordered = mappings(trained(wp.Wisard(3, indexes=indexes)))
    assert ordered["cold"] == ordered["hot"] == [indexes[:3], indexes[3:]]
    shuffled = mappings(trained(wp.Wisard(3, indexes=indexes, seed=1), wp.DataSet(X, Y)))
    assert shuffled["cold"] != shuffled["hot"]
    assert sorted(np.ravel(shuffled["cold"])) == sorted(indexes)


def test_a_mapping_generator_gives_its_mappings():
    generator = wp.RandomMapping(9, 3, monoMapping=True)
    drawn = generator.getMapping("any")
    assert sorted(np.ravel(drawn)) == list(range(9))
    assert mappings(trained(wp.Wisard(3, mappingGenerator=generator))) == dict.fromkeys(BOTH, drawn)
    assert len(mappings(trained(wp.Wisard(4, mappingGenerator=wp.RandomMapping(False, False))))["hot"]) == 2


def test_cluswisard_keeps_classes_and_clusters_apart():
    model = trained(wp.ClusWisard(3, 0.1, 10, 5), X, {0: "cold", 3: "hot"})
    model.setMinScore(1)
    model.setDiscriminatorsLimit(2)
    model.trainUnsupervised([X[0]])
    model.trainUnsupervised([X[3]])
    for each in (model, wp.ClusWisard(model.json())):
        assert each.classify(X) == Y
        assert each.classifyUnsupervised([X[0], X[3]]) == ["0", "1"]
        assert each.rankUnsupervised(wp.BinInput(X[3]))["1"] == 3
        assert each.rank(wp.BinInput(X[0]))["cold::0"] == 3
        assert 0.5 <= each.getAllScores(wp.BinInput(X[0]))["cold"][0] <= 1
        assert each.getMentalImages()["cold"] == [[2, 2, 2, 1, 0, 0, 0, 0, 0]]


def test_a_discriminator_votes_and_its_data_can_be_edited():
    model = wp.Discriminator(3, 9, mapping=THIRDS)
    model.train(X[0])
    model.train(X)
    assert model.classify(X[0]) == model.classify(X[0], 0) == [3, 2, 3]
    config = json.loads(model.json())
    handle = wp.RAMDataHandle(config["data"])
    assert handle.get(0) == {0: 2, 7: 3}
    assert handle.compare(wp.RAMDataHandle(config["data"]))
    handle.set(0, 7, 9)
    assert not handle.compare(wp.RAMDataHandle(config["data"]))
    assert wp.Discriminator(json.dumps({**config, "data": handle.data()})).classify(wp.BinInput(X[0])) == [9, 2, 3]
    with pytest.raises(RuntimeError, match="does not hold a Wisard"):
        wp.Wisard(model.json())


@pytest.mark.parametrize(
    ("case", "kind"),
    [("v1-wisard-base-3", wp.Wisard), ("v2-wisard-shared-mapping", wp.Wisard), ("v1-cluswisard", wp.ClusWisard)],
)
def test_loads_what_wisardpkg_saved(shared, case, kind):
    def lines(name):
        return list(csv.reader(shared(f"conformance/{case}/{name}").read_text("utf-8").splitlines()))[1:]

    model = kind(kind(shared(f"conformance/{case}/model.json").read_text()).json())
    answers = model.classify(np.array(lines("test.csv"), int).tolist())
    labels = [answer["class"] if case.startswith("v1") else answer for answer in answers]
    assert [labels[int(row)] for row, _ in lines("expected.csv")] == [label for _, label in lines("expected.csv")]


@pytest.mark.parametrize("base", [2, 3])
def test_a_discriminator_votes_on_many_rows_at_once(base):
    rows = np.random.default_rng(1).integers(0, base, (17_000, 9))
    model = wp.Discriminator(3, 9, base=base, ignoreZero=True)
    model.train(rows[:100])
    assert model.classify(rows).tolist() == [model.classify(row) for row in rows.tolist()]


def test_a_loaded_model_keeps_the_mapping_of_a_class_that_it_has_untrained():
    model = wp.Wisard(trained(wp.Wisard(3, mapping=BOTH)).json())
    model.untrain(X[:2], Y[:2])
    assert list(model.rank(X[0])) == ["hot"]
    assert mappings(trained(wp.Wisard(model.json()))) == BOTH


@pytest.mark.parametrize("label", ["data", "$part", "mapping", 'é😀"'])
def test_any_label_survives_json(label):
    model = trained(wp.Wisard(3, mapping={label: THIRDS}), X, [label, label, "b", "b"])
    assert wp.Wisard(model.json()).classify(X[0]) == label
    assert mappings(wp.Wisard(model.json()))[label] == THIRDS
