cwlVersion: v1.2
class: CommandLineTool
baseCommand: [bowtie2, -S, mapped.sam]
inputs:
  reads:
    type: File
    inputBinding: { prefix: -U }
  index:
    type: Directory
    inputBinding: { prefix: -x, valueFrom: $(self.path)/genome }
outputs:
  alignments:
    type: File
    outputBinding: { glob: mapped.sam }
