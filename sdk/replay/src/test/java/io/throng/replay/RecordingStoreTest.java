package io.throng.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.PayloadId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingStoreTest {
    private static final long ROOM_FOR_TWO = 2 * RecordingStore.LEAST_BYTES;

    @TempDir
    Path folder;

    private final List<Recording> three = IntStream.range(1, 4)
            .mapToObj(actors -> Takes.circling(actors, 1).encode())
            .toList();

    @Test
    void theOneUsedLongestAgoMakesRoomAndOtherFilesAreLeftAlone() throws IOException {
        var store = new RecordingStore(folder, ROOM_FOR_TWO);
        Path notes = Files.write(folder.resolve("best-run.replay"), new byte[100_000]);
        store.put(three.get(0));
        store.put(three.get(1));
        store.get(three.get(0).id());

        store.put(three.get(2));

        assertThat(new RecordingStore(folder, ROOM_FOR_TWO).list())
                .containsExactly(three.get(0).id(), three.get(2).id());
        assertThat(notes).exists();
    }

    @Test
    void whatIsInUseOrTooLargeIsRefusedRoomAndNothingIsDeleted() {
        var store = new RecordingStore(folder, ROOM_FOR_TWO);
        three.subList(0, 2).forEach(store::put);

        assertThatThrownBy(() -> store.put(three.get(2).file(), id -> true)).hasMessageContaining("in use");
        assertThatThrownBy(() -> store.put(Takes.noisy(20, 10, 1).encode()))
                .hasMessageContaining("over the folder's cap of 8192");
        assertThat(store.list()).hasSize(2);
    }

    @Test
    void aDiskThatFillsInMidWriteLeavesNoHalfFileAndLosesNothing() {
        three.subList(0, 2).forEach(new RecordingStore(folder, ROOM_FOR_TWO)::put);
        List<List<PayloadId>> seenByACrash = new ArrayList<>();
        var full = new RecordingStore(folder, ROOM_FOR_TWO, (file, bytes) -> {
            Files.write(file, Arrays.copyOf(three.get(2).file().toBytes(), 50));
            seenByACrash.add(new RecordingStore(folder, ROOM_FOR_TWO).list());
            throw new IOException("No space left on device");
        });

        assertThatThrownBy(() -> full.put(three.get(2)))
                .isInstanceOf(ReplayException.class)
                .hasRootCauseMessage("No space left on device");

        assertThat(seenByACrash)
                .containsExactly(List.of(three.get(0).id(), three.get(1).id()));
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(full.get(three.get(0).id())).isPresent();
    }

    @Test
    void aDraftThatACrashLeftIsSweptAndADamagedFileIsNamedAndCanBeReplaced() throws IOException {
        var store = new RecordingStore(folder, ROOM_FOR_TWO);
        PayloadId id = three.get(0).id();
        Path draft = Files.write(folder.resolve(id.sha256() + "-123.part"), new byte[9]);
        Files.setLastModifiedTime(draft, FileTime.fromMillis(0));
        Files.write(store.fileOf(id), three.get(1).file().toBytes());
        assertThatThrownBy(() -> store.get(id)).hasMessageContaining("no longer has that hash");

        store.put(three.get(0));

        assertThat(store.get(id)).isPresent();
        assertThat(draft).doesNotExist();
    }
}
