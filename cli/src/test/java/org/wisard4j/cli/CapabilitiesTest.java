package org.wisard4j.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.wisard4j.WisardException;
import org.wisard4j.io.DataFiles;
import org.wisard4j.io.ReadOptions;
import org.wisard4j.model.Capability;
import org.wisard4j.model.Model;
import org.wisard4j.model.OnlineModel;
import org.wisard4j.pipeline.Pipeline;
import org.wisard4j.table.TableSource;
import org.wisard4j.train.Freezer;

/** Every kind of model does what it says that it can, and refuses the rest with the reason that it gives. */
class CapabilitiesTest {
    @ParameterizedTest
    @MethodSource("org.wisard4j.cli.SavedModel#all")
    void askingAgreesWithTrying(SavedModel saved) throws IOException {
        Pipeline pipeline = Pipeline.load(saved.file());
        Model model = pipeline.model();
        assertThat(model.can(Capability.UPDATE)).isEqualTo(model instanceof OnlineModel);
        try (TableSource rows = DataFiles.open(
                saved.rows(), ReadOptions.builder().expect(pipeline.layout()).build())) {
            agree(model, Capability.UPDATE, () -> pipeline.train(rows));
            agree(model, Capability.UNTRAIN, () -> pipeline.untrain(rows));
        }
        agree(model, Capability.MERGE, () -> pipeline.merge(Pipeline.load(saved.file())));
        assertThat(catchThrowable(() -> new Freezer(pipeline).level(0).freeze()) == null)
                .isEqualTo(model.can(Capability.FREEZE));
    }

    private static void agree(Model model, Capability wish, ThrowingCallable attempt) {
        Throwable refusal = catchThrowable(attempt);
        if (model.can(wish)) {
            assertThat(refusal).as(wish.name()).isNull();
        } else {
            assertThat(refusal)
                    .isInstanceOf(WisardException.class)
                    .hasMessageEndingWith(model.whyNot(wish).orElseThrow());
        }
    }
}
