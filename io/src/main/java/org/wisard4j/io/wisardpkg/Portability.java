package org.wisard4j.io.wisardpkg;

import org.wisard4j.WisardException;
import org.wisard4j.classify.Wisard;
import org.wisard4j.model.Model;

/** Refuses the models that wisardpkg's JSON can hold, but that wisardpkg cannot load or would answer otherwise with. */
final class Portability {
    private Portability() {}

    static void check(Model model) {
        if (model instanceof Wisard wisard) {
            if (wisard.balanced()) {
                throw new WisardException("wisardpkg cannot hold a balanced model; train one without --balanced");
            }
            DecisionJson.checkLoadable(wisard.decision());
        }
    }
}
