#nullable enable

using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>A client's statistics. The loss and the rates are toward the client, and cover the last whole second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ClientStats
    {
        /// <summary>The round trip to the gateway.</summary>
        public readonly double RoundTripMs;
        /// <summary>The share of the gateway's packets that did not arrive, from 0 to 1.</summary>
        public readonly double Loss;
        /// <summary>The foreground's state.</summary>
        public readonly double ForegroundKbps;
        /// <summary>The midground's state.</summary>
        public readonly double MidgroundKbps;
        /// <summary>The background's state.</summary>
        public readonly double BackgroundKbps;
        /// <summary>Spawns, calls and other messages.</summary>
        public readonly double EventKbps;
        /// <summary>All that arrived.</summary>
        public readonly double TotalKbps;
        /// <summary>The native memory that the client holds now.</summary>
        public readonly ulong MemoryBytes;
        /// <summary>The most native memory that the client has ever held.</summary>
        public readonly ulong PeakMemoryBytes;
        /// <summary>The calls that were skipped because the game's version cannot hold their argument.</summary>
        public readonly ulong CallsInvalid;
        /// <summary>The reliable calls and other messages that the engine has yet to acknowledge.</summary>
        public readonly ulong UnacknowledgedMessages;
        /// <summary>How often the server has reported that this client may have missed reliable multicasts.</summary>
        public readonly ulong MulticastGaps;
    }
}
