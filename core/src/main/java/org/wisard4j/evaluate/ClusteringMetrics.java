package org.wisard4j.evaluate;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The sizes of clusters, and how well they agree with the classes of the rows that have a label. */
public final class ClusteringMetrics implements Evaluation {
    private static final Comparator<String> BY_NUMBER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final SortedMap<String, Long> sizes = new TreeMap<>(BY_NUMBER);
    private final SortedMap<String, Map<String, Long>> classesByCluster = new TreeMap<>(BY_NUMBER);
    private long rows;

    /**
     * Adds rows, each with its label and its cluster.
     *
     * @throws IllegalArgumentException if the two differ in length
     */
    public void add(List<String> labels, List<String> clusters) {
        if (labels.size() != clusters.size()) {
            throw new IllegalArgumentException(labels.size() + " labels for " + clusters.size() + " answers");
        }
        Iterator<String> answers = clusters.iterator();
        labels.forEach(label -> add(label, answers.next()));
    }

    /** A row with an empty label counts only towards the sizes. */
    public void add(String label, String cluster) {
        rows++;
        sizes.merge(cluster, 1L, Long::sum);
        if (!label.isEmpty()) {
            classesByCluster.computeIfAbsent(cluster, absent -> new TreeMap<>()).merge(label, 1L, Long::sum);
        }
    }

    @Override
    public long rows() {
        return rows;
    }

    /** How many rows each cluster got. */
    public Map<String, Long> sizes() {
        return new LinkedHashMap<>(sizes);
    }

    /** For each cluster, how many rows of each class it got. */
    public Map<String, Map<String, Long>> classes() {
        Map<String, Map<String, Long>> copy = new LinkedHashMap<>();
        classesByCluster.forEach((cluster, classes) -> copy.put(cluster, new TreeMap<>(classes)));
        return copy;
    }

    /** 1 when clusters and classes group the rows alike, and about 0 for chance. NaN with no labelled row. */
    public double adjustedRandIndex() {
        Map<String, Long> classSizes = new HashMap<>();
        double together = 0;
        double inClusters = 0;
        long labelled = 0;
        for (Map<String, Long> classes : classesByCluster.values()) {
            classes.forEach((label, count) -> classSizes.merge(label, count, Long::sum));
            long size = classes.values().stream().mapToLong(Long::longValue).sum();
            together += pairsWithin(classes);
            inClusters += pairs(size);
            labelled += size;
        }
        double inClasses = pairsWithin(classSizes);
        if (together == inClusters && together == inClasses) {
            return labelled == 0 ? Double.NaN : 1;
        }
        double expected = inClusters * inClasses / pairs(labelled);
        return (together - expected) / ((inClusters + inClasses) / 2 - expected);
    }

    private static double pairsWithin(Map<String, Long> groups) {
        return groups.values().stream().mapToDouble(ClusteringMetrics::pairs).sum();
    }

    private static double pairs(long rows) {
        return rows * (rows - 1.0) / 2;
    }

    @Override
    public Map<String, Object> describe() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("rows", rows);
        if (!classesByCluster.isEmpty()) {
            facts.put("adjustedRandIndex", adjustedRandIndex());
            facts.put("classes", classes());
        }
        facts.put("sizes", sizes());
        return facts;
    }
}
