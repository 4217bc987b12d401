"""Writes the Parquet files that ParquetTest reads, with pandas and Arrow."""

import datetime
import decimal
import uuid
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).parent


def write(name, table, **options):
    options = {"store_schema": False, "write_statistics": False, **options}
    pq.write_table(table, HERE / f"{name}.parquet", **options)


def write_frame(name, frame):
    write(name, pa.Table.from_pandas(frame), store_schema=True)


# The same 50 rows, in two row groups of several pages, stored in every way.
rows = pa.table(
    {
        "x": [None if i % 7 == 0 else i / 4 for i in range(50)],
        "n": [i * i % 11 - 5 for i in range(50)],
        "y": ["abc"[i % 3] for i in range(50)],
    }
)
small = {"row_group_size": 30, "data_page_size": 1, "write_batch_size": 20}
for codec in ["snappy", "gzip", "brotli", "lz4"]:
    write(codec, rows, compression=codec, **small)
write("checked", rows, compression="none", write_page_checksum=True, **small)
write("zstd-v2", rows, compression="zstd", data_page_version="2.0", **small)
write(
    "delta",
    rows,
    compression="none",
    use_dictionary=False,
    column_encoding={
        "x": "BYTE_STREAM_SPLIT",
        "n": "DELTA_BINARY_PACKED",
        "y": "DELTA_BYTE_ARRAY",
    },
    **small,
)
write("reordered", rows.slice(1, 1).select(["n", "y", "x"]))

day = datetime.datetime.fromisoformat("1970-01-02T00:01")
write(
    "types",
    pa.table(
        {
            "single": pa.array([0.1, None], pa.float32()),
            "half": pa.array([-2.5, float("nan")], pa.float16()),
            "unsigned": pa.array([2**32 - 1, 1], pa.uint32()),
            "price": [decimal.Decimal("1.234"), decimal.Decimal("-0.500")],
            "ok": [True, False],
            "day": [day.date(), None],
            "clock": [datetime.time(1, 0, 0, 500_000), datetime.time(0, 0)],
            "seen": pa.array([day, day - datetime.timedelta(2, 60)], "timestamp[ns]"),
            "key": pa.array([uuid.UUID(int=1).bytes] * 2, pa.uuid()),
            "old": [b"a", b"b"],
            "zip": ["01234", "1234"],
            "version": ["1.1", "1.10"],
        }
    ),
    store_schema=True,
)
write("int96", pa.table({"seen": [day], "y": ["a"]}), flavor="spark")
write(
    "nested",
    pa.table(
        {
            "size": [{"w": 3}, None, {"w": 4}],
            "v": [[1, 2], [], [None, 5]],
            "grid": [[[1, 2], [3]], None, [[], [None, 9]]],
            "points": [[{"x": 7}], None, [None, {"x": 8}]],
            "tags": pa.array([[("a", 1)]] * 3, pa.map_(pa.string(), pa.int8())),
            "photo": [b"\x89PNG\0"] * 3,
            "y": ["a", "b", "a"],
        }
    ),
    compression="none",
)
sparse = {"type": 0, "size": 9, "indices": [4], "values": [1.5]}
write("sparse", pa.table({"features": [sparse], "y": ["a"]}))

frame = pd.DataFrame(
    {
        "at": pd.to_datetime(["1970-01-02 09:00", "1970-01-02 10:00"]).tz_localize("Asia/Tokyo"),
        "took": pd.to_timedelta([23, 25], unit="h"),
        "month": pd.period_range("1970-02", periods=2, freq="M"),
        "grade": pd.Categorical([1, 2]),
        "y": ["a", "b"],
    }
)
write_frame("frame", frame.set_axis(pd.Index([7, 3], name="customer")))
write_frame("shuffled", pd.DataFrame({"x": [0.5] * 3, "y": list("aba")}, [2, 0, 7]))
