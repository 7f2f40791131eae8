package io.throng.link.internal.terms;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.link.internal.sbe.FollowerStage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.junit.jupiter.api.Test;

/** The test plays the engines. Each is known by a letter, and only "a" is among the addresses that the peer was given. */
class EngineChoiceTest implements Lines, EngineChoice.Listener {
    private static final long WORLD = 7;

    private final Map<String, FakeLine> lines = new LinkedHashMap<>();
    private final List<String> heard = new ArrayList<>();
    private final EngineChoice choice = new EngineChoice(1, this, this, 0);
    private long nowNs;

    @Test
    void theFollowerThatThePrimaryAnnouncesIsDialledButNotObeyedUntilItHasAHigherTerm() {
        run(100);
        say("a", new Notice.Standing(WORLD, 1, "b"));
        say("b", new Notice.Standing(WORLD, 0, ""));
        say("b", tick("b1"));
        say("a", tick("a1"));

        say("b", new Notice.Standing(WORLD, 2, ""));
        say("a", tick("a2"));
        say("b", tick("b2"));

        assertThat(heard).containsExactly("chose a", "a1", "chose b", "b2");
    }

    @Test
    void aLowerTermIsNeverObeyedAgainEvenOnceTheHigherHasGoneSilent() {
        run(100);
        say("a", new Notice.Standing(WORLD, 1, "b"));
        say("b", new Notice.Standing(WORLD, 2, ""));

        for (int second = 0; second < 10; second++) {
            run(1000);
            say("a", new Notice.Standing(WORLD, 1, "b"));
            say("a", tick("stale"));
        }

        assertThat(heard)
                .startsWith("chose a", "chose b")
                .containsOnly("chose a", "chose b", "redial b")
                .containsOnlyOnce("chose a");
    }

    @Test
    void anotherWorldIsObeyedOnlyOnceNoEngineOfThisOneIsHeard() {
        run(100);
        say("a", new Notice.Standing(WORLD, 1, "b"));
        say("b", new Notice.Standing(WORLD, 2, ""));
        for (int second = 0; second < 5; second++) {
            run(1000);
            say("b", new Notice.Standing(WORLD, 2, ""));
            say("a", new Notice.Standing(WORLD + 1, 1, ""));
        }
        assertThat(choice.address()).isEqualTo("b");

        run(2100);
        say("a", new Notice.Standing(WORLD + 1, 1, ""));

        assertThat(choice.address()).isEqualTo("a");
    }

    @Test
    void theLineToAnEngineThatHasBeenReplacedIsClosedAndNotDialledAgain() {
        run(100);
        say("a", new Notice.Standing(WORLD, 1, "b"));
        say("b", new Notice.Standing(WORLD, 2, ""));

        for (int i = 0; i < 20; i++) {
            run(500);
            say("b", tick("tick"));
        }

        assertThat(lines).containsOnlyKeys("b");
        assertThat(heard).doesNotContain("redial a", "redial b");
    }

    @Test
    void aStandingKeepsItsListOfEngines() {
        var buffer = new ExpandableArrayBuffer();
        for (List<String> engines : List.of(List.<String>of(), List.of("a:1", "[::1]:3"))) {
            var standing = new Notice.Standing(WORLD, 1, "a:1", engines);

            assertThat(Notice.read(buffer, 0, standing.encode(buffer))).isEqualTo(standing);
        }
    }

    @Test
    void aMessageThatIsCutShortIsNoNotice() {
        var buffer = new ExpandableArrayBuffer();
        var report = new Notice.Report(1, 2, FollowerStage.LEFT, true, 3, "host:1", "tired");
        int length = report.encode(buffer);

        assertThat(Notice.read(buffer, 0, length)).isEqualTo(report);
        assertThat(IntStream.range(0, length).mapToObj(cut -> Notice.read(buffer, 0, cut)))
                .containsOnlyNulls();
    }

    @Override
    public List<String> addresses() {
        return List.of("a");
    }

    @Override
    public Line open(String address, Line.Handler handler) {
        lines.put(address, new FakeLine(address, handler));
        return lines.get(address);
    }

    @Override
    public String ownAddress() {
        return "";
    }

    @Override
    public void onChosen() {
        heard.add("chose " + choice.address());
    }

    @Override
    public void onMessage(DirectBuffer buffer, int offset, int length) {
        heard.add(((Notice.Dismissal) Notice.read(buffer, offset, length)).reason());
    }

    /** Anything but a standing is passed on, so a dismissal can stand for a tick. */
    private static Notice tick(String name) {
        return new Notice.Dismissal(0, false, name);
    }

    private void say(String address, Notice notice) {
        lines.get(address).waiting.add(notice);
        run(10);
    }

    private void run(int milliseconds) {
        for (int i = 0; i < milliseconds; i += 10) {
            nowNs += 10_000_000;
            choice.poll(nowNs);
        }
    }

    private final class FakeLine implements Line {
        final List<Notice> waiting = new ArrayList<>();
        private final String address;
        private final Line.Handler handler;

        FakeLine(String address, Line.Handler handler) {
            this.address = address;
            this.handler = handler;
        }

        @Override
        public boolean poll() {
            while (!waiting.isEmpty()) {
                var buffer = new ExpandableArrayBuffer();
                handler.onMessage(buffer, 0, waiting.remove(0).encode(buffer));
            }
            return false;
        }

        @Override
        public void redial() {
            heard.add("redial " + address);
        }

        @Override
        public boolean offer(DirectBuffer buffer, int offset, int length) {
            return true;
        }

        @Override
        public void close() {
            lines.remove(address);
        }
    }
}
