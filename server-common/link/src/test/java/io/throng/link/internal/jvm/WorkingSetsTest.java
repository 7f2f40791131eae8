package io.throng.link.internal.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.memory.Hot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkingSetsTest {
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
        assertThat(linesOf(owner)).isEqualTo(bare + 5);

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
        var sets = new WorkingSets(Hot.Job.SENDING);
        sets.put(3, owner);
        read(sets, 3, 5000);
        int before = sets.size(3);
        owner.hot = new byte[300];
        read(sets, 3, 2048);
        assertThat(sets.size(3)).isGreaterThan(before);
    }

    @Test
    void seatsKeepTheirListsWhenTheTableGrows() {
        var sets = new WorkingSets(Hot.Job.SENDING);
        sets.put(0, owner);
        int size = sets.size(0);
        var larger = new Owner();
        larger.list.add(new byte[300]);

        sets.put(40, larger);
        read(sets, 0, 10);

        assertThat(sets.size(0)).isEqualTo(size);
        assertThat(sets.size(40)).isGreaterThan(size);
    }

    @Test
    void aSeatThatIsEmptyOrUnknownIsPassedOver() {
        var sets = new WorkingSets(Hot.Job.SENDING);
        sets.put(1, owner);
        sets.remove(1);

        for (int seat : new int[] {-1, 0, 1, 1000}) {
            read(sets, seat, 10);
        }

        assertThat(sets.size(1)).isZero();
    }

    private static int linesOf(Object root) {
        return linesOf(root, Hot.Job.SENDING);
    }

    private static int linesOf(Object root, Hot.Job job) {
        var sets = new WorkingSets(job);
        sets.put(0, root);
        return sets.size(0);
    }

    private static void read(WorkingSets sets, int seat, int times) {
        for (int i = 0; i < times; i++) {
            sets.add(seat);
            sets.read();
        }
    }
}
