package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcertScriptTest {
    private static final int TICK_HZ = 30;
    private static final int SECONDS = 100;

    /** The arena refuses a player's lines beyond two a second, so no bot may speak for its whole team. */
    @ParameterizedTest
    @CsvSource({"1, 0.5", "7, 3.5", "10, 5", "200, 5"})
    void botsTakeTurnsToChatAndReachTheTarget(int bots, double linesPerSecond) {
        var script = new ConcertScript(bots, TICK_HZ, new Meter());
        int[] lines = new int[bots];
        int[] speaker = {0};
        var client = (ArenaClient) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ArenaClient.class},
                (self, chat, text) -> lines[speaker[0]]++);

        long startNs = System.nanoTime();
        for (long tick = 0; tick < SECONDS * TICK_HZ; tick++) {
            for (speaker[0] = 0; speaker[0] < bots; speaker[0]++) {
                script.act(speaker[0], client, null, startNs + tick * 1_000_000_000L / TICK_HZ);
            }
        }

        assertThat(Arrays.stream(lines).max().orElseThrow()).isLessThanOrEqualTo(SECONDS + 2);
        assertThat(ConcertScript.linesTarget(bots)).isEqualTo(linesPerSecond);
        assertThat(Arrays.stream(lines).sum() / 2.0 / SECONDS).isCloseTo(linesPerSecond, within(0.1));
    }
}
