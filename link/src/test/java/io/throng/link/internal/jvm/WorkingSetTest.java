package io.throng.link.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.memory.Hot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkingSetTest {
    @SuppressWarnings("UnusedVariable") // The fields are read by reflection.
    private static final class Owner {
        @Hot
        byte[] hot = {};

        @Hot
        final List<byte[]> list = new ArrayList<>();

        @Hot(Hot.Job.RECEIVING)
        byte[] incoming = {};

        byte[] cold = {};
    }

    private final Owner owner = new Owner();

    @Test
    void itFollowsOnlyHotFieldsAndReadsOnlyTheStartOfALongArray() {
        int bare = linesOf(owner);
        owner.cold = new byte[1000];
        assertThat(linesOf(owner)).isEqualTo(bare);

        owner.hot = new byte[1 << 20];
        assertThat(linesOf(owner)).isEqualTo(bare + 6);

        owner.list.add(new byte[1 << 20]);
        assertThat(linesOf(owner)).isGreaterThanOrEqualTo(bare + 5 + 7);
    }

    @Test
    void itReadsOnlyWhatItsJobNeeds() {
        int sending = linesOf(owner, Hot.Job.SENDING);
        int receiving = linesOf(owner, Hot.Job.RECEIVING);

        owner.incoming = new byte[300];

        assertThat(linesOf(owner, Hot.Job.SENDING)).isEqualTo(sending);
        assertThat(linesOf(owner, Hot.Job.RECEIVING)).isGreaterThan(receiving);
    }

    @Test
    void itFindsAnArrayThatHasBeenReplaced() {
        var set = new WorkingSet(owner, Hot.Job.SENDING);
        read(set, 5000);
        int before = set.size();

        owner.hot = new byte[300];
        read(set, 1025);

        assertThat(set.size()).isGreaterThan(before);
    }

    private static int linesOf(Object root) {
        return linesOf(root, Hot.Job.SENDING);
    }

    private static int linesOf(Object root, Hot.Job job) {
        var set = new WorkingSet(root, job);
        read(set, 1);
        return set.size();
    }

    private static void read(WorkingSet set, int times) {
        var batch = new WorkingSets();
        for (int i = 0; i < times; i++) {
            batch.add(set);
            batch.read();
        }
    }
}
