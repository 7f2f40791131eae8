package io.throng.loadtest.internal.audit;

import io.throng.model.internal.messages.Messages;
import java.util.Arrays;
import org.agrona.collections.Hashing;

/** A number of calls and their checksum. It takes the same memory however long a run is. Its fields are public so that JSON carries them. */
public final class CallTotal {
    public long count;
    public long checksum;

    public void add(Messages.Call call) {
        add(hash(call));
    }

    void add(int hash) {
        count++;
        checksum += hash;
    }

    void addAll(CallTotal more) {
        count += more.count;
        checksum += more.checksum;
    }

    void remove(Messages.Call call) {
        count--;
        checksum -= hash(call);
    }

    static int hash(Messages.Call call) {
        return Hashing.hash((call.actorId() * 1_000_003 + call.rpc()) * 1_000_003 + Arrays.hashCode(call.argument()));
    }
}
