package io.throng.gateway.internal.ranking;

import io.throng.model.internal.values.Shape;
import java.util.Arrays;

/** Finds the k-th smallest of some keys by narrowing histograms: linear time, even when most keys are equal. */
final class Selection {
    private static final int BUCKET_BITS = 8;

    private final int[] histogram = new int[1 << BUCKET_BITS];
    private int[] narrowed = {};
    private int ties;

    /** The {@code k}-th smallest key, from 1. No key is negative or above {@code max}. */
    int threshold(int[] keys, int count, int k, int max) {
        if (narrowed.length < keys.length) {
            narrowed = new int[keys.length];
        }
        int[] source = keys;
        int remaining = count;
        int low = 0;
        int high = max;
        ties = k;
        while (low < high) {
            int shift = Math.max(0, Shape.bitsFor(high - low) - BUCKET_BITS);
            Arrays.fill(histogram, 0);
            for (int i = 0; i < remaining; i++) {
                histogram[(source[i] - low) >>> shift]++;
            }
            int bucket = 0;
            while (histogram[bucket] < ties) {
                ties -= histogram[bucket++];
            }
            int kept = 0;
            int least = Integer.MAX_VALUE;
            high = 0;
            for (int i = 0; i < remaining; i++) {
                int key = source[i];
                if ((key - low) >>> shift == bucket) {
                    narrowed[kept++] = key;
                    least = Math.min(least, key);
                    high = Math.max(high, key);
                }
            }
            source = narrowed;
            remaining = kept;
            low = least;
        }
        return low;
    }

    /** How many keys equal to the last threshold are among the k smallest. */
    int ties() {
        return ties;
    }
}
