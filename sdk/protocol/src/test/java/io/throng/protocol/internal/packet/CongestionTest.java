package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import io.throng.protocol.internal.packet.SimulatedPath.Seen;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CongestionTest {
    private static final int SEEDS = 5;
    private static final double TRICKLE_KBPS = Congestion.TRICKLE / 125.0;

    @ParameterizedTest
    @CsvSource({
        // Bottleneck in kbit/s, its queue in ms, the delay each way in ms, and the demand in kbit/s.
        "32, 100, 20, 144", "64, 100, 20, 144", "128, 100, 20, 144", "128, 100, 150, 144", "128, 100, 20, 2000",
        "500, 100, 20, 2000", "500, 100, 150, 2000", "32, 2000, 20, 144", "128, 2000, 20, 144", "128, 2000, 150, 2000",
        "500, 2000, 20, 2000"
    })
    void aBottleneckIsFilledAndItsQueueKeptShort(int kbps, int queueMs, int delayMs, int demandKbps) {
        forEachSeed(path -> {
            path.bottleneckKbps = kbps;
            path.queueMs = queueMs;
            path.delayMs = delayMs;
            path.demandKbps = demandKbps;
            path.run(15);

            Seen seen = path.run(30);

            assertThat(seen.passedKbps()).isGreaterThan(0.93 * kbps);
            assertThat(seen.meanQueueMs()).isLessThan(queueMs == 100 ? 40 : 100);
            assertThat(seen.dropShare()).isLessThan(delayMs == 20 ? 0.03 : 0.07);
        });
    }

    @Test
    void aSenderThatMovesInStepsStaysNearTheHighestThatFits() {
        forEachSeed(path -> {
            path.stepsKbps = new double[] {140, 115, 85, 60, 45};
            path.bottleneckKbps = 128;
            path.run(10);

            Seen seen = path.run(30);

            assertThat(seen.passedKbps()).isGreaterThan(115);
            assertThat(seen.leastLimitKbps()).as("the limit is steady").isGreaterThan(0.85 * 128);
            assertThat(seen.dropShare()).isLessThan(0.01);
        });
    }

    @Test
    void aSenderThatMovesInStepsClimbsThemAllWhenThePathWidens() {
        forEachSeed(path -> {
            path.stepsKbps = new double[] {140, 115, 85, 60, 45};
            path.bottleneckKbps = 55;
            assertThat(path.run(12).passedKbps()).isLessThan(56);

            path.bottleneckKbps = 10_000;
            path.run(5);

            assertThat(path.run(2).sentKbps()).isGreaterThan(133);
            path.run(2);
            assertThat(path.limitKbps()).isInfinite();
        });
    }

    @Test
    void aRouteThatBecomesLongerAndLossyAtOnceIsNotTakenForAFullQueueForEver() {
        forEachSeed(path -> {
            path.demandKbps = 144;
            path.run(5);

            path.delayMs = 300;
            path.loss = 0.2;
            path.run(10);

            assertThat(path.run(20).sentKbps()).isGreaterThan(135);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {18, 20, 22, 24, 26, 28, 30, 34})
    void aRouteThatBecomesLongerByAboutTheMarginIsJudgedToo(int moreMs) {
        forEachSeed(path -> {
            path.demandKbps = 144;
            path.run(5);
            path.delayMs += moreMs;
            path.loss = 0.2;
            path.run(15);

            assertThat(path.run(20).sentKbps()).isGreaterThan(140);
        });
    }

    @Test
    void aLossyPathWhoseJoinMeetsADelayThatPassesIsNotHeldBackForEver() {
        forEachSeed(path -> {
            path.loss = 0.2;
            path.delayMs = 100;
            path.jitterMs = 30;
            path.demandKbps = 600;
            path.run(1.2);
            for (int i = 0; i < 5; i++) {
                path.delayMs += 40;
                path.run(0.3);
            }
            path.delayMs = 100;
            path.demandKbps = 200;
            path.run(15);

            assertThat(path.run(10).sentKbps()).isGreaterThan(190);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 72, 128})
    void aLossyPathThatWasThinGetsItsRateBackWithinSeconds(int kbps) {
        forEachSeed(path -> {
            path.loss = 0.2;
            path.delayMs = 100;
            path.jitterMs = 30;
            path.demandKbps = 200;
            path.bottleneckKbps = kbps;
            path.run(10);
            assertThat(path.run(20).passedKbps()).isGreaterThan(0.6 * kbps);

            path.bottleneckKbps = 10_000;
            path.run(10);

            assertThat(path.run(5).sentKbps()).isGreaterThan(190);
        });
    }

    @Test
    void theLimitFollowsAPathDownAndUp() {
        forEachSeed(path -> {
            path.demandKbps = 2000;
            path.bottleneckKbps = 500;
            path.run(10);

            path.bottleneckKbps = 128;
            path.run(3);
            assertThat(path.run(5).sentKbps()).isBetween(115.0, 135.0);

            path.bottleneckKbps = 500;
            path.run(6);
            assertThat(path.run(5).passedKbps()).isGreaterThan(450);
        });
    }

    @Test
    void aJoinThatOverflowsThePathDoesNotSlowWhatFollows() {
        forEachSeed(path -> {
            path.bottleneckKbps = 500;
            path.demandKbps = 2000;
            path.run(2);
            assertThat(path.limitKbps()).isLessThan(550);

            path.demandKbps = 144;

            assertThat(path.run(10).leastLimitKbps()).isGreaterThan(144);
            assertThat(path.limitKbps()).isInfinite();
        });
    }

    static List<Named<Consumer<SimulatedPath>>> troubles() {
        return List.of(
                named("20% random loss", path -> path.loss = 0.2),
                named(
                        "10% loss in bursts",
                        path -> {
                            path.loss = 0.1;
                            path.burst = 3;
                        }),
                named("30 ms of jitter", path -> path.jitterMs = 30),
                named("a longer route", path -> path.delayMs += 130),
                named("a receiver that pauses", path -> path.receiverPauses = true),
                named("a sender that pauses", path -> path.senderPauses = true));
    }

    @ParameterizedTest
    @MethodSource("troubles")
    void whatIsNotCongestionSetsNoLimit(Consumer<SimulatedPath> trouble) {
        for (int demandKbps : new int[] {144, 2000}) {
            forEachSeed(path -> {
                path.demandKbps = demandKbps;
                path.delayMs = 40;
                path.run(5);

                trouble.accept(path);

                Seen seen = path.run(30);
                if (demandKbps == 2000 && path.burst > 0) {
                    // A long burst among the acknowledgements leaves 128 packets in flight for a moment.
                    assertThat(seen.sentKbps()).isGreaterThan(1950);
                } else {
                    assertThat(seen.leastLimitKbps()).isInfinite();
                }
            });
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 144})
    void acknowledgementsThatWaitForASlowPassSetNoLimit(int demandKbps) {
        forEachSeed(path -> {
            path.demandKbps = demandKbps;
            path.run(5);

            path.passMs = 200;
            path.senderPauses = true;
            path.receiverPauses = true;

            assertThat(path.run(60).leastLimitKbps()).isInfinite();
        });
    }

    @ParameterizedTest
    @MethodSource("troubles")
    void whatIsNotCongestionLeavesMostOfABottleneckUsed(Consumer<SimulatedPath> trouble) {
        forEachSeed(path -> {
            path.demandKbps = 200;
            path.bottleneckKbps = 128;
            path.delayMs = 40;
            path.run(5);
            trouble.accept(path);
            path.run(10);

            Seen seen = path.run(30);

            // A sender that pauses sends nothing for about a fifth of the time.
            assertThat(seen.passedKbps()).isGreaterThan((path.senderPauses ? 0.7 : 0.75) * 128);
            assertThat(seen.dropShare()).isLessThan(0.08);
        });
    }

    @Test
    void aPolicerIsFoundByItsLosses() {
        forEachSeed(path -> {
            path.demandKbps = 2000;
            path.bottleneckKbps = 128;
            path.isPoliced = true;
            path.run(15);

            Seen seen = path.run(30);

            assertThat(seen.passedKbps()).isGreaterThan(0.9 * 128);
            assertThat(seen.dropShare()).isLessThan(0.2);
        });
    }

    @Test
    void anOutageGetsATrickleAndLeavesNoLimitBehind() {
        forEachSeed(path -> {
            path.run(5);

            path.loss = 1;
            path.run(1.2);
            assertThat(path.limitKbps()).isEqualTo(TRICKLE_KBPS);
            assertThat(path.run(7).sentKbps()).isLessThan(1.05 * TRICKLE_KBPS);

            path.loss = 0;
            path.run(0.3);
            assertThat(path.run(5).leastLimitKbps()).isInfinite();
        });
    }

    private static void forEachSeed(Consumer<SimulatedPath> story) {
        for (int seed = 1; seed <= SEEDS; seed++) {
            for (boolean isToClient : new boolean[] {false, true}) {
                try {
                    story.accept(new SimulatedPath(seed, isToClient));
                } catch (AssertionError e) {
                    throw new AssertionError(
                            "with seed %d, toward a %s: %s"
                                    .formatted(seed, isToClient ? "client" : "gateway", e.getMessage()),
                            e);
                }
            }
        }
    }
}
