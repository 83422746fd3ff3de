cwlVersion: v1.2
class: CommandLineTool
baseCommand: [samtools, view, -b, -o, filtered.bam]
inputs:
  minimum_quality:
    type: int
    inputBinding: { prefix: -q }
  alignments:
    type: File
    inputBinding: { position: 1 }
outputs:
  filtered:
    type: File
    outputBinding: { glob: filtered.bam }
