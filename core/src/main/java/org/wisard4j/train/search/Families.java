package org.wisard4j.train.search;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Growing;
import org.wisard4j.model.Model;
import org.wisard4j.model.Task;
import org.wisard4j.pipeline.ClassWeights;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.train.Training;
import org.wisard4j.train.boost.BoostSearch;
import org.wisard4j.train.chain.ChainTraining;
import org.wisard4j.train.chain.DetectorTraining;
import org.wisard4j.train.cluster.Clustering;
import org.wisard4j.train.data.TrainingRows;
import org.wisard4j.train.image.VoteSearch;
import org.wisard4j.train.lut.LutSearch;
import org.wisard4j.train.option.MethodSpec.Kind;
import org.wisard4j.train.option.Option;
import org.wisard4j.train.option.Options;
import org.wisard4j.train.regression.RegressionSearch;
import org.wisard4j.train.series.SumSearch;
import org.wisard4j.train.stream.AdaptiveTraining;
import org.wisard4j.train.wisard.BloomTraining;
import org.wisard4j.train.wisard.ClassifierSearch;
import org.wisard4j.train.wisard.ClusSearch;
import org.wisard4j.train.wisard.WindowSearch;

/** Every model family, and the way from sampled rows through one of them to a trained pipeline. */
public final class Families {
    /** The first that accepts the rows and takes every given option is used. */
    private static final List<ModelFamily> ONE_PASS = List.of(
            DetectorTraining.FAMILY,
            Clustering.FAMILY,
            AdaptiveTraining.FAMILY,
            WindowSearch.FAMILY,
            BloomTraining.FAMILY,
            ClusSearch.FAMILY,
            SumSearch.FAMILY,
            ChainTraining.FAMILY,
            ClassifierSearch.FAMILY,
            RegressionSearch.FAMILY);

    /** Each that suits the rows gets its turn, with the budget that those before it have left. */
    static final List<MultiPassFamily> MULTI_PASS = List.of(
            new MultiPassFamily(
                    Kind.LUTS, LutSearch::suits, (state, onePass) -> new LutSearch(state, onePass.encoder()).run()),
            new MultiPassFamily(Kind.VOTES, VoteSearch::suits, (state, onePass) -> new VoteSearch(state).run()),
            new MultiPassFamily(
                    Kind.BOOST,
                    (onePass, options) -> !VoteSearch.suits(onePass, options),
                    (state, onePass) -> new BoostSearch(state, onePass.encoder()).run()));

    /** How many rows show how often rows are encoded alike. More would tell it better, and take longer. */
    private static final int FINGERPRINT_ROWS = 2000;

    private Families() {}

    /** Chooses a model, teaches it every row, calibrates it and estimates how well it does. */
    public static Training train(TrainingRows rows, Options options) throws IOException {
        Choice choice = choose(rows, options);
        Pipeline pipeline = assemble(choice, rows, options);
        Choice.Fitted fitted = choice.fit().run(pipeline, rows);
        return new Training(
                pipeline, fitted.rows(), choice.summary() + fitted.found(), Estimates.of(pipeline, fitted.answers()));
    }

    /** The pipeline that {@link #train} makes, with nothing learned. A classifier is trained for its calibration. */
    public static Pipeline recipe(TrainingRows rows, Options options) throws IOException {
        return rows.task == Task.CLASSIFY
                ? train(rows, options).pipeline().emptyCopy()
                : assemble(choose(rows, options), rows, options);
    }

    /** The choice of the family that suits these rows and options. */
    static Choice choose(TrainingRows rows, Options options) throws IOException {
        ModelFamily family = ONE_PASS.stream()
                .filter(each -> each.accepts().test(rows, options))
                .min(Comparator.comparingInt(
                        each -> options.beyond(each.options()).size()))
                .orElseThrow();
        List<Option<?>> refused = options.beyond(family.options());
        if (!refused.isEmpty()) {
            throw new IllegalArgumentException(refused.get(0) + " does not go with " + family.name() + "; leave it out"
                    + (options.task() == null && rows.task == Task.REGRESS ? ", or use `task=classify`" : ""));
        }
        return family.chooser().choose(rows, options);
    }

    private static Pipeline assemble(Choice choice, TrainingRows rows, Options options) {
        Pipeline pipeline = new Pipeline(rows.layout, choice.encoder(), choice.model());
        pipeline.classWeights(options.classWeights(ClassWeights.NONE));
        pipeline.threads(options.threads());
        // A window, which neither merges nor grows, keeps its rows themselves.
        Model model = choice.model();
        boolean holdsEveryRow =
                model.can(Capability.MERGE) || (model instanceof Growing && model.can(Capability.UNTRAIN));
        long all = rows.examples.allRows();
        if (holdsEveryRow
                && !pipeline.keepFingerprints(
                        rows.examples.atMost(FINGERPRINT_ROWS).inputs(), all)) {
            rows.all.note("the rows are too many to keep a fingerprint of each, so untrain cannot tell whether it is"
                    + " given a row that was never learned");
        }
        return pipeline;
    }
}
