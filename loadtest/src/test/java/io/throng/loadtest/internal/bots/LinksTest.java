package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.base.internal.bits.ByteSink;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.network.DelayLine;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
    private static final long MS = 1_000_000;

    @Test
    void mixedDelaysAreLogUniformFrom5To150Milliseconds() {
        double[] delaysMs = IntStream.range(0, 4000)
                .mapToDouble(bot -> mixed(1, bot).longestDelayNs() / 1.2 / MS)
                .sorted()
                .toArray();

        for (int quarter = 0; quarter <= 4; quarter++) {
            double expected = 5 * Math.pow(30, quarter / 4.0);
            assertThat(delaysMs[quarter * 3999 / 4]).isCloseTo(expected, within(expected * 0.08));
        }
    }

    @Test
    void aMixedLinkVariesByAFifthOfItsDelay() {
        BotLink link = mixed(1, 7);
        long delayNs = (long) (link.longestDelayNs() / 1.2);
        var line = new DelayLine(new SplittableRandom(1));
        var arrivals = new LongSummaryStatistics();
        long[] nowNs = {0};
        for (int i = 0; i < 2000; i++) {
            link.down(line, new byte[1], 1, (datagram, offset, length) -> arrivals.accept(nowNs[0]), 0);
        }

        for (; nowNs[0] < 2 * delayNs; nowNs[0] += delayNs / 200) {
            line.deliver(nowNs[0]);
        }

        assertThat((double) arrivals.getMin() / delayNs).isCloseTo(0.8, within(0.01));
        assertThat((double) arrivals.getMax() / delayNs).isCloseTo(1.2, within(0.01));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void mostMixedLinksLoseLittleAndAFewLoseATenthInBursts(boolean isUp) {
        int datagrams = 2000;
        List<BitSet> losses = IntStream.range(0, 1000)
                .mapToObj(bot -> losses(mixed(1, bot), isUp, datagrams, bot))
                .toList();

        assertClass(losses, datagrams, 0, 0.008, 0.70, 0.002, 1);
        assertClass(losses, datagrams, 0.008, 0.045, 0.25, 0.02, 1.02);
        assertClass(losses, datagrams, 0.045, 1, 0.05, 0.10, 3);
    }

    @Test
    void aBotsLinkDependsOnTheSeedAndItsNumber() {
        assertThat(mixed(1, 5).longestDelayNs())
                .isEqualTo(mixed(1, 5).longestDelayNs())
                .isNotEqualTo(mixed(2, 5).longestDelayNs())
                .isNotEqualTo(mixed(1, 6).longestDelayNs());
    }

    @Test
    void otherwiseEveryBotHasWhatTheFlagsGive() {
        assertThat(Links.SAME.draw(Conditions.PERFECT, 0, 1, 0).isImpaired()).isFalse();
        assertThat(Links.SAME.draw(Conditions.PERFECT, 64, 1, 0).isImpaired()).isTrue();
        assertThat(Links.SAME
                        .draw(new Conditions(0, 50 * MS, 10 * MS, 0), 0, 1, 9)
                        .longestDelayNs())
                .isEqualTo(60 * MS);
    }

    /** Checks the links whose share of losses lies between {@code from} and {@code to}. */
    private static void assertClass(
            List<BitSet> all, int datagrams, double from, double to, double share, double loss, double burst) {
        List<BitSet> links = all.stream()
                .filter(lost -> lost.cardinality() >= from * datagrams && lost.cardinality() < to * datagrams)
                .toList();
        double lost = links.stream().mapToInt(BitSet::cardinality).sum();
        long bursts = links.stream()
                .mapToLong(each -> each.stream().filter(i -> !each.get(i + 1)).count())
                .sum();

        assertThat((double) links.size() / all.size())
                .isCloseTo(share, within(3 * Math.sqrt(share * (1 - share) / all.size())));
        assertThat(lost / links.size() / datagrams).isCloseTo(loss, within(loss / 10));
        assertThat(lost / bursts).isCloseTo(burst, within(burst / 20));
    }

    private static BitSet losses(BotLink link, boolean isUp, int datagrams, long seed) {
        var line = new DelayLine(new SplittableRandom(seed));
        var lost = new BitSet();
        lost.set(0, datagrams);
        for (int i = 0; i < datagrams; i++) {
            int number = i;
            ByteSink arrive = (datagram, offset, length) -> lost.clear(number);
            if (isUp) {
                link.up(line, new byte[1], 1, arrive, 0);
            } else {
                link.down(line, new byte[1], 1, arrive, 0);
            }
            line.deliver(1000 * MS);
        }
        return lost;
    }

    private static BotLink mixed(long seed, int bot) {
        return Links.MIXED.draw(Conditions.PERFECT, 0, seed, bot);
    }
}
