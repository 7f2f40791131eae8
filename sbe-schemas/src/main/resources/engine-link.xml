<?xml version="1.0" encoding="UTF-8"?>
<!-- The link between an engine and its gateways. Any change is a new version, and both ends must have the same. -->
<sbe:messageSchema xmlns:sbe="http://fixprotocol.io/2016/sbe" package="io.throng.link.internal.sbe"
                   id="7470" version="2" byteOrder="littleEndian">
  <types>
    <composite name="messageHeader">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="templateId" primitiveType="uint16"/>
      <type name="schemaId" primitiveType="uint16"/>
      <type name="version" primitiveType="uint16"/>
    </composite>
    <composite name="groupSizeEncoding">
      <type name="blockLength" primitiveType="uint16"/>
      <type name="numInGroup" primitiveType="uint16"/>
    </composite>
    <composite name="manyBytes">
      <type name="length" primitiveType="uint32" maxValue="1073741824"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="bytes">
      <type name="length" primitiveType="uint32" maxValue="16777216"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="fields" description="Little-endian 32-bit values">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0"/>
    </composite>
    <composite name="utf8">
      <type name="length" primitiveType="uint16"/>
      <type name="varData" primitiveType="uint8" length="0" characterEncoding="UTF-8"/>
    </composite>
    <type name="bytes32" primitiveType="uint8" length="32"/>
    <enum name="ChunkKind" encodingType="uint8">
      <validValue name="MORE" description="The batch goes on in the next chunk">0</validValue>
      <validValue name="LAST" description="The batch ends here">1</validValue>
      <validValue name="CUT_OFF" description="Ticks were dropped: attach again">2</validValue>
      <validValue name="GOODBYE" description="The sender is stopping">3</validValue>
    </enum>
    <enum name="FollowerStage" encodingType="uint8">
      <validValue name="JOINING" description="It asks for the journal, or is checking what it has been sent">0</validValue>
      <validValue name="READY" description="It could take over, so the primary may start to wait for it">1</validValue>
      <validValue name="LEFT" description="It has thrown its copy away, and will never take over from it">2</validValue>
      <validValue name="LEADING" description="It has taken over">3</validValue>
    </enum>
    <enum name="Audience" encodingType="uint8">
      <validValue name="SESSION" description="One of this gateway's clients">0</validValue>
      <validValue name="FOREGROUND" description="The clients that have the actor in their foreground">1</validValue>
      <validValue name="MIDGROUND" description="The clients that have the actor in their foreground or midground">2</validValue>
      <validValue name="GROUP" description="The members of a group">3</validValue>
      <validValue name="EVERYONE">4</validValue>
      <validValue name="RADIUS" description="The clients whose viewpoint is within a sphere. Only a RadiusCall has this audience">5</validValue>
    </enum>
    <enum name="Caller" encodingType="uint8" description="Who made a reliable multicast. A gateway may drop clients' calls for a receiver that is behind">
      <validValue name="SERVER" description="Also used for every other message">0</validValue>
      <validValue name="CLIENT">1</validValue>
      <validValue name="FLOODER" description="A client that is past its allowance">2</validValue>
    </enum>
  </types>

  <!-- Each message on the link is one of these seven. A peer is a gateway, or an engine that follows this one.
       Over UDP, all but the first two are sealed, as the package io.throng.link.internal.seal describes. -->

  <sbe:message name="Hello" id="1" description="A peer's first message">
    <field name="gatewayId" id="1" type="int64"/>
    <field name="replyStream" id="2" type="int32"/>
    <field name="fromEngine" id="5" type="uint8" description="1 from an engine and 0 from a gateway. It is only for the log"/>
    <field name="nonce" id="3" type="bytes32" description="Random, and new for each dial"/>
    <field name="proof" id="4" type="bytes32" description="HMAC-SHA256 of the above and the Aeron session, or zeros over IPC"/>
  </sbe:message>

  <sbe:message name="Welcome" id="7" description="The engine's answer to a Hello over UDP">
    <field name="uplinkSession" id="1" type="int32" description="The Aeron session on which the peer is to send everything else"/>
    <field name="uplinkTermBytes" id="2" type="int32" description="That session's term length"/>
    <field name="nonce" id="3" type="bytes32" description="Random, and new for each Hello"/>
    <field name="proof" id="4" type="bytes32" description="Derived from the cluster key, the Hello and the above"/>
  </sbe:message>

  <sbe:message name="Chunk" id="2" description="Part of a batch of the messages below">
    <field name="gatewayId" id="1" type="int64"/>
    <field name="epoch" id="2" type="int32" description="Rises each time the gateway attaches"/>
    <field name="kind" id="3" type="ChunkKind"/>
    <data name="payload" id="4" type="bytes"/>
  </sbe:message>

  <sbe:message name="Inquiry" id="3" description="A peer asks for a Standing. It is also the heartbeat of a link that carries nothing else">
    <field name="peerId" id="1" type="int64"/>
  </sbe:message>

  <sbe:message name="Standing" id="4" description="What an engine is to its world. It answers an Inquiry, and is sent unasked when it changes">
    <field name="worldId" id="1" type="int64" description="The world that the engine runs or could take over, or 0"/>
    <field name="term" id="2" type="int32" description="0 unless the engine is the primary"/>
    <data name="followerAddress" id="3" type="utf8" description="Where to dial the engine that follows this one, or empty"/>
    <data name="engines" id="4" type="utf8" description="From a primary over UDP: every address at which the world may ever be, joined by commas"/>
  </sbe:message>

  <sbe:message name="Report" id="5" description="A follower's whole state, which it repeats. The primary sends it the journal, in chunks">
    <field name="followerId" id="1" type="int64"/>
    <field name="epoch" id="2" type="int32" description="Rises each time the follower starts again"/>
    <field name="stage" id="3" type="FollowerStage"/>
    <field name="wantsHandover" id="4" type="uint8"/>
    <field name="lastTick" id="5" type="int32" description="The last tick whose journal it has"/>
    <data name="address" id="6" type="utf8"/>
    <data name="reason" id="7" type="utf8" description="Why it has left"/>
  </sbe:message>

  <sbe:message name="Dismissal" id="6" description="The primary's answer to each Report of an epoch that it will not serve">
    <field name="epoch" id="1" type="int32"/>
    <field name="isFinal" id="2" type="uint8" description="Set if trying again would not help"/>
    <data name="reason" id="3" type="utf8"/>
  </sbe:message>

  <!-- Gateway to engine. -->

  <sbe:message name="Attach" id="10" description="Asks for a snapshot, and deltas after it">
    <field name="worldId" id="1" type="int64" description="The world that the gateway mirrors, or 0"/>
    <field name="lastTick" id="2" type="int32"/>
  </sbe:message>

  <sbe:message name="Connect" id="11">
    <field name="sessionId" id="1" type="int32"/>
    <field name="tokenId" id="4" type="int64"/>
    <field name="clientKey" id="6" type="int64"/>
    <field name="attempt" id="7" type="int32" description="Rises each time the client changes gateways, so that an older attempt cannot take the connection back"/>
    <field name="mustResume" id="8" type="uint8"/>
    <field name="capabilities" id="9" type="int32" description="The optional parts of the client protocol that are in use"/>
    <data name="playerId" id="2" type="utf8"/>
    <data name="playerData" id="3" type="utf8"/>
    <data name="world" id="5" type="utf8"/>
    <data name="introduction" id="10" type="bytes" description="The client's version and types, which the gateway does not read. It may be empty"/>
  </sbe:message>

  <sbe:message name="Disconnect" id="12">
    <field name="sessionId" id="1" type="int32"/>
  </sbe:message>

  <sbe:message name="Input" id="13" description="A client's message, which the gateway does not read">
    <field name="connectionId" id="1" type="int32"/>
    <data name="payload" id="2" type="bytes"/>
  </sbe:message>

  <sbe:message name="Explanation" id="14" description="The answer to an Explain">
    <field name="question" id="1" type="int32"/>
    <data name="delivery" id="2" type="bytes" description="As io.throng.link.internal.batch.Delivery encodes it, or empty if the gateway is not serving the client"/>
  </sbe:message>

  <!-- Engine to gateway. A batch is one tick. A snapshot is a batch that starts with World. -->

  <sbe:message name="World" id="20">
    <field name="worldId" id="1" type="int64"/>
    <data name="worldDescription" id="2" type="bytes"/>
    <data name="worldName" id="3" type="utf8"/>
  </sbe:message>

  <sbe:message name="Tick" id="21">
    <field name="tick" id="1" type="int32"/>
  </sbe:message>

  <sbe:message name="Spawn" id="22">
    <field name="slot" id="1" type="int32"/>
    <field name="generation" id="2" type="int32"/>
    <field name="actorType" id="3" type="int32"/>
    <field name="authority" id="4" type="int32" description="A connection id, or 0 for the server"/>
    <field name="owner" id="6" type="int32" description="The owning connection, or 0"/>
    <field name="hidden" id="7" type="uint8"/>
    <data name="values" id="5" type="fields"/>
  </sbe:message>

  <sbe:message name="Updates" id="23">
    <group name="changes" id="1">
      <field name="slot" id="2" type="int32"/>
      <field name="firstField" id="3" type="uint16"/>
      <field name="mask" id="4" type="int32" description="Which of the 32 fields from firstField follow"/>
      <data name="values" id="5" type="fields"/>
    </group>
  </sbe:message>

  <sbe:message name="Steps" id="42" description="Short changes of position, and the yaw, which are the first four fields of an actor with movement and most of a tick's bytes. A longer move is in Updates">
    <group name="entries" id="1">
      <field name="packed" id="2" type="int64" description="From the lowest bit: the change of x, y and z, each signed in 9 bits; the new yaw in 16; and the slot in 20"/>
    </group>
  </sbe:message>

  <sbe:message name="Blob" id="24">
    <field name="slot" id="1" type="int32"/>
    <field name="blobIndex" id="2" type="int32"/>
    <data name="value" id="3" type="bytes"/>
  </sbe:message>

  <sbe:message name="Call" id="25" description="A message for some clients, which the gateway does not read">
    <field name="audience" id="1" type="Audience"/>
    <field name="target" id="2" type="int32" description="A session id, an actor's slot or a group id, depending on the audience"/>
    <field name="order" id="3" type="int32" description="Its position among the tick's calls"/>
    <field name="reliable" id="4" type="uint8"/>
    <field name="caller" id="5" type="Caller"/>
    <data name="payload" id="6" type="bytes"/>
  </sbe:message>

  <sbe:message name="RadiusCall" id="44" description="A Call for the clients near a point. The sphere is in metres">
    <field name="order" id="1" type="int32"/>
    <field name="reliable" id="2" type="uint8"/>
    <field name="caller" id="3" type="Caller"/>
    <field name="x" id="4" type="double"/>
    <field name="y" id="5" type="double"/>
    <field name="z" id="6" type="double"/>
    <field name="radius" id="7" type="double"/>
    <data name="payload" id="8" type="bytes"/>
  </sbe:message>
  <sbe:message name="Replay" id="50" description="The reliable multicasts that some clients may have missed in a break">
    <data name="value" id="1" type="manyBytes" description="As io.throng.link.internal.batch.Replay encodes it"/>
  </sbe:message>
  <sbe:message name="Hidden" id="45" description="The actor is now hidden from all but its authority and its owner, or is shown again">
    <field name="slot" id="1" type="int32"/>
    <field name="hidden" id="2" type="uint8"/>
  </sbe:message>
  <sbe:message name="Destroy" id="26">
    <field name="slot" id="1" type="int32"/>
  </sbe:message>

  <sbe:message name="Admitted" id="27">
    <field name="sessionId" id="1" type="int32"/>
    <field name="connectionId" id="2" type="int32"/>
  </sbe:message>

  <sbe:message name="Ended" id="29">
    <field name="sessionId" id="1" type="int32"/>
    <field name="reason" id="2" type="uint8"/>
    <data name="detail" id="3" type="utf8"/>
  </sbe:message>

  <sbe:message name="Owner" id="30" description="The actor's owning connection has changed">
    <field name="slot" id="1" type="int32"/>
    <field name="owner" id="2" type="int32"/>
  </sbe:message>
  <sbe:message name="ArrayPatch" id="31">
    <field name="slot" id="1" type="int32"/>
    <field name="arrayIndex" id="2" type="int32"/>
    <data name="patch" id="3" type="bytes"/>
  </sbe:message>
  <sbe:message name="SessionFocus" id="32" description="A client's viewpoint and pins, after the engine has combined the game's choice with the client's">
    <field name="sessionId" id="1" type="int32"/>
    <data name="value" id="2" type="bytes"/>
  </sbe:message>
  <sbe:message name="PayloadPart" id="33" description="Part of a transfer's payload, for the gateway's cache. A snapshot empties the cache">
    <field name="key" id="1" type="int32"/>
    <field name="payloadSize" id="2" type="int32"/>
    <field name="partOffset" id="3" type="int32"/>
    <data name="part" id="4" type="bytes"/>
  </sbe:message>
  <sbe:message name="DropPayload" id="34">
    <field name="key" id="1" type="int32"/>
  </sbe:message>
  <sbe:message name="StartPump" id="35" description="Send a client a cached payload">
    <field name="sessionId" id="1" type="int32"/>
    <field name="tag" id="2" type="int32"/>
    <field name="key" id="3" type="int32" description="0 to stop instead"/>
    <field name="firstByte" id="4" type="int32"/>
    <field name="chunkBytes" id="5" type="int32"/>
  </sbe:message>
  <sbe:message name="Boosted" id="37" description="All the boosted actors' slots, on a change and in a snapshot">
    <data name="slots" id="1" type="fields"/>
  </sbe:message>
  <sbe:message name="Addressed" id="38" description="The group of players that a property is addressed to">
    <field name="slot" id="1" type="int32"/>
    <field name="property" id="2" type="int32"/>
    <field name="groupId" id="3" type="int32" description="0 for none"/>
  </sbe:message>
  <sbe:message name="Member" id="39">
    <field name="order" id="1" type="int32" description="Its position among the tick's calls"/>
    <field name="sessionId" id="2" type="int32"/>
    <field name="groupId" id="3" type="int32" description="0 removes the client from all its groups"/>
    <field name="isMember" id="4" type="uint8"/>
  </sbe:message>
  <sbe:message name="TokenKeyId" id="43" description="Identifies the key that mints tokens. An engine that has token keys sends this in every tick">
    <field name="keyId" id="1" type="int64" description="A hash, from which the key cannot be recovered"/>
  </sbe:message>
  <sbe:message name="Explain" id="46" description="Asks, for an operator, how an actor is being sent to a client as of this tick">
    <field name="question" id="1" type="int32" description="The number that the Explanation repeats"/>
    <field name="sessionId" id="2" type="int32"/>
    <field name="slot" id="3" type="int32"/>
  </sbe:message>
</sbe:messageSchema>
