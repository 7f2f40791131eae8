package io.throng.link.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.memory.Hot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkingSetTest {
    @SuppressWarnings("UnusedVariable") // The fields are read by reflection.
    private static final class Owner {
        @Hot
        byte[] hot = {};

        @Hot
        final List<byte[]> list = new ArrayList<>();

        byte[] cold = {};
    }

    private final Owner owner = new Owner();

    @Test
    void itFollowsOnlyHotFieldsAndReadsOnlyTheStartOfALongArray() {
        int bare = linesOf(owner);
        owner.cold = new byte[1000];
        assertThat(linesOf(owner)).isEqualTo(bare);

        owner.hot = new byte[1 << 20];
        assertThat(linesOf(owner)).isEqualTo(bare + 5);

        owner.list.add(new byte[1 << 20]);
        assertThat(linesOf(owner)).isGreaterThanOrEqualTo(bare + 5 + 7);
    }

    @Test
    void itFindsAnArrayThatHasBeenReplaced() {
        var set = new WorkingSet(owner);
        IntStream.range(0, 5000).forEach(i -> set.read());
        int before = set.size();

        owner.hot = new byte[300];
        IntStream.range(0, 1025).forEach(i -> set.read());

        assertThat(set.size()).isGreaterThan(before);
    }

    private static int linesOf(Object root) {
        var set = new WorkingSet(root);
        set.read();
        return set.size();
    }
}
