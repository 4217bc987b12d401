package org.wisard4j.io.wisardpkg;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.wisard4j.WisardException;
import org.wisard4j.regress.Mean;
import org.wisard4j.table.text.Values;

/** The means of regression, by wisardpkg's names for them and for their parameters. */
enum MeanJson {
    SIMPLE(Mean.Kind.SIMPLE, "SimpleMean"),
    POWER(Mean.Kind.POWER, "PowerMean", "power"),
    MEDIAN(Mean.Kind.MEDIAN, "Median"),
    HARMONIC(Mean.Kind.HARMONIC, "HarmonicMean"),
    HARMONIC_POWER(Mean.Kind.HARMONIC_POWER, "HarmonicPowerMean", "power"),
    GEOMETRIC(Mean.Kind.GEOMETRIC, "GeometricMean"),
    EXPONENTIAL(Mean.Kind.EXPONENTIAL, "ExponentialMean"),
    LOGISTIC(Mean.Kind.LOGISTIC, "LogisticMean", "beta1", "beta2", "gamma");

    private final Mean.Kind kind;
    private final String type;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> parameters;

    MeanJson(Mean.Kind kind, String type, String... parameters) {
        this.kind = kind;
        this.type = type;
        this.parameters = List.of(parameters);
    }

    static Mean read(Node mean) {
        Node type = mean.get("type");
        for (MeanJson known : values()) {
            if (known.type.equals(type.text())) {
                StringBuilder text = new StringBuilder(known.kind.toString());
                known.parameters.forEach(
                        name -> text.append(':').append(mean.get(name).number()));
                return Mean.parse(text.toString());
            }
        }
        throw type.error(Values.quote(type.text()) + " is no mean of wisardpkg 2.0.0a7");
    }

    static Map<String, Object> write(Mean mean) {
        for (MeanJson known : values()) {
            if (known.kind == mean.kind()) {
                Map<String, Object> json = new TreeMap<>(Map.of("type", known.type));
                for (int index = 0; index < known.parameters.size(); index++) {
                    double value = mean.parameters()[index];
                    json.put(known.parameters.get(index), value == (int) value ? (Object) (int) value : value);
                }
                return json;
            }
        }
        throw new WisardException(
                "wisardpkg lacks the mean '" + mean.kind() + "' of this model, whose RAMs suit no other;"
                        + " to export one, train it with `mean=power:1`, which is less accurate");
    }

    static WisardException miscomputed(Mean mean) {
        return new WisardException("wisardpkg would miscompute the mean '" + mean.kind()
                + "' of this model; export it with `mean=power:1` or `mean=simple`, which changes its answers");
    }
}
